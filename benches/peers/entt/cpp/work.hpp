// The components and kernels of the crate `work`, operation for operation. The checksums hold the two together.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

// A Rust slice.
template <class T> struct Span {
    T *data;
    size_t size;
    T *begin() const { return data; }
    T *end() const { return data + size; }
    T &operator[](size_t index) const { return data[index]; }
};

struct Position { float v[3]; };
struct Velocity { float v[3]; };
struct Rotation { float v[3]; };
struct Transform { float v[16]; };
struct Health { float value; };
struct Frozen {};
struct Extra { float value; };

struct Actor {
    Position position;
    Velocity velocity;
    Rotation rotation;
    Transform transform;
};

inline Actor actor(uint32_t seed) {
    const auto x = static_cast<float>(seed);
    return {{{x, 0, 0}}, {{1, x, 0}}, {{0, 0, x}}, {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1}}};
}

// `__restrict` promises what Rust's references do.
inline void advance(Position &__restrict position, const Velocity &__restrict velocity) {
    for (int axis = 0; axis < 3; ++axis) position.v[axis] += velocity.v[axis];
}

inline void advance_flat(float *__restrict positions, const float *__restrict velocities, size_t count) {
    for (size_t index = 0; index < count; ++index) positions[index] += velocities[index];
}

template <class K> struct Target { K value; };
template <class K> struct Source { K value; };

using Planar = std::array<float, 2>;
using Spatial = std::array<float, 3>;
using Bytes = std::array<uint8_t, 4>;
using Integer = uint32_t;
using Cooldown = float;
using Matrix = std::array<float, 16>;
struct Opaque { float v[16]; };

constexpr float STEP = 0.015625f;

template <size_t N>
inline void kernel(std::array<float, N> &__restrict position, const std::array<float, N> &__restrict velocity) {
    for (size_t axis = 0; axis < N; ++axis) position[axis] += velocity[axis] * STEP;
}

inline void kernel(Bytes &__restrict colour, const Bytes &__restrict glow) {
    for (int channel = 0; channel < 4; ++channel) colour[channel] = std::min(colour[channel] + glow[channel], 255);
}

inline void kernel(Integer &state, const Integer salt) { state = (state ^ (state >> 7)) * 31 + salt; }

inline void kernel(Cooldown &left, const Cooldown period) { left = left > 0 ? left - STEP : period; }

[[gnu::noinline]] inline void kernel(Opaque &__restrict sums, const Opaque &__restrict rates) {
    for (int cell = 0; cell < 16; ++cell) sums.v[cell] += rates.v[cell] * STEP;
}

inline void kernel(Matrix &__restrict inverse, const Matrix &__restrict matrix) {
    const auto [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = matrix;
    const float up[] = {a * f - b * e, a * g - c * e, a * h - d * e, b * g - c * f, b * h - d * f, c * h - d * g};
    const float low[] = {i * n - j * m, i * o - k * m, i * p - l * m, j * o - k * n, j * p - l * n, k * p - l * o};
    const float determinant =
        up[0] * low[5] - up[1] * low[4] + up[2] * low[3] + up[3] * low[2] - up[4] * low[1] + up[5] * low[0];
    const float scale = 1.0f / determinant;
    inverse = {
        (f * low[5] - g * low[4] + h * low[3]) * scale,
        (c * low[4] - b * low[5] - d * low[3]) * scale,
        (n * up[5] - o * up[4] + p * up[3]) * scale,
        (k * up[4] - j * up[5] - l * up[3]) * scale,
        (g * low[2] - e * low[5] - h * low[1]) * scale,
        (a * low[5] - c * low[2] + d * low[1]) * scale,
        (o * up[2] - m * up[5] - p * up[1]) * scale,
        (i * up[5] - k * up[2] + l * up[1]) * scale,
        (e * low[4] - f * low[2] + h * low[0]) * scale,
        (b * low[2] - a * low[4] - d * low[0]) * scale,
        (m * up[4] - n * up[2] + p * up[0]) * scale,
        (j * up[2] - i * up[4] - l * up[0]) * scale,
        (f * low[1] - e * low[3] - g * low[0]) * scale,
        (a * low[3] - b * low[1] + c * low[0]) * scale,
        (n * up[1] - m * up[3] - o * up[0]) * scale,
        (i * up[3] - j * up[1] + k * up[0]) * scale,
    };
}
