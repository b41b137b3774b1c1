//! Least squares with no negative weight: no kind of work can save time.

use std::array;

const SWEEPS: usize = 20_000;

/// The weights that bring the weighted sum of each sample nearest to 1. Every term must be in some sample.
///
/// It improves one weight at a time, which converges since the problem is convex.
pub fn non_negative<const N: usize>(samples: &[[f64; N]]) -> [f64; N] {
    let sum = |of: &dyn Fn(&[f64; N]) -> f64| samples.iter().map(of).sum::<f64>();
    let products: [[f64; N]; N] = array::from_fn(|a| array::from_fn(|b| sum(&|sample| sample[a] * sample[b])));
    let targets: [f64; N] = array::from_fn(|a| sum(&|sample| sample[a]));
    let mut weights = [0.0; N];
    for term in (0..N).cycle().take(N * SWEEPS) {
        let step = (targets[term] - dot(&products[term], &weights)) / products[term][term];
        weights[term] = (weights[term] + step).max(0.0);
    }
    weights
}

pub fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::non_negative;

    /// Samples of `time = a * x + b * y`, scaled to a time of 1.
    fn samples(a: f64, b: f64) -> [[f64; 2]; 3] {
        [[1.0, 1.0], [5.0, 1.0], [9.0, 2.0]].map(|[x, y]| [x, y].map(|term| term / (a * x + b * y)))
    }

    #[test]
    fn it_finds_the_weights_that_made_the_samples() {
        let [a, b] = non_negative(&samples(2.0, 30.0));
        assert!((a - 2.0).abs() < 1e-6 && (b - 30.0).abs() < 1e-6, "{a} {b}");
    }

    #[test]
    fn a_weight_that_would_be_negative_is_zero() {
        assert_eq!(non_negative(&samples(2.0, -1.0))[1], 0.0);
    }
}
