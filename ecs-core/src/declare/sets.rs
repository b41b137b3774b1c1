//! Sets of item ids as binary tries, so that a registry needs one impl per item and none per pair.
//!
//! Every operation is an associated type with no where-clause, so generic code needs no bounds for it.

use core::marker::PhantomData;

use super::access::COMMANDS;

/// A `bool` as a type.
pub struct Flag<const SET: bool>;

pub type Yes = Flag<true>;
pub type No = Flag<false>;

pub trait Bool {
    type Or<B: Bool>: Bool;
    /// This, unless `B`.
    type Unless<B: Bool>: Bool;
    type Not: Bool;
}

impl Bool for Yes {
    type Or<B: Bool> = Yes;
    type Unless<B: Bool> = B::Not;
    type Not = No;
}

impl Bool for No {
    type Or<B: Bool> = B;
    type Unless<B: Bool> = No;
    type Not = Yes;
}

/// A set of ids. Each level of the trie is one bit of the id.
pub trait Set {
    type Zeros: Set;
    type Ones: Set;
    type Any: Bool;
    type Union<S: Set>: Set;
    type Meets<S: Set>: Bool;
}

pub struct Nil;
pub struct Leaf;
pub struct Fork<Z, O>(PhantomData<(Z, O)>);

impl Set for Nil {
    type Zeros = Nil;
    type Ones = Nil;
    type Any = No;
    type Union<S: Set> = S;
    type Meets<S: Set> = No;
}

impl Set for Leaf {
    type Zeros = Nil;
    type Ones = Nil;
    type Any = Yes;
    type Union<S: Set> = Leaf;
    type Meets<S: Set> = S::Any;
}

impl<Z: Set, O: Set> Set for Fork<Z, O> {
    type Zeros = Z;
    type Ones = O;
    type Any = Yes;
    type Union<S: Set> = Fork<Union<S::Zeros, Z>, Union<S::Ones, O>>;
    type Meets<S: Set> = Either<Meets<S::Zeros, Z>, Meets<S::Ones, O>>;
}

type Union<A, B> = <A as Set>::Union<B>;
pub type Meets<A, B> = <A as Set>::Meets<B>;
pub type Either<A, B> = <A as Bool>::Or<B>;

/// Four bits of an id.
pub struct Digit<const VALUE: usize>;

/// Puts a set under the path that some bits spell.
pub trait Path {
    type To<S: Set>: Set;
}

impl Path for No {
    type To<S: Set> = Fork<S, Nil>;
}

impl Path for Yes {
    type To<S: Set> = Fork<Nil, S>;
}

type Under<P, S> = <P as Path>::To<S>;

macro_rules! digits {
    ($($value:literal)*) => {$(
        impl Path for Digit<$value> {
            type To<S: Set> = Under<
                Flag<{ $value % 2 == 1 }>,
                Under<Flag<{ $value / 2 % 2 == 1 }>, Under<Flag<{ $value / 4 % 2 == 1 }>, Under<Flag<{ $value / 8 == 1 }>, S>>>,
            >;
        }
    )*};
}
digits!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);

/// The set of the one id with these hexadecimal digits.
pub type Only<const LOW: usize, const MIDDLE: usize, const HIGH: usize> =
    Under<Digit<LOW>, Under<Digit<MIDDLE>, Under<Digit<HIGH>, Leaf>>>;

pub type OnlyCommands = Only<{ COMMANDS % 16 }, { COMMANDS / 16 % 16 }, { COMMANDS / 256 }>;

/// `Access` as a type.
pub trait Touches {
    /// Includes `Writes`.
    type Reads: Set;
    type Writes: Set;
    type With: Set;
    type Without: Set;
}

pub struct Touch<Reads = Nil, Writes = Nil, With = Nil, Without = Nil>(PhantomData<(Reads, Writes, With, Without)>);

impl<Reads: Set, Writes: Set, With: Set, Without: Set> Touches for Touch<Reads, Writes, With, Without> {
    type Reads = Reads;
    type Writes = Writes;
    type With = With;
    type Without = Without;
}

/// What `A` and `B` touch together. As an alias it would name each of them four times, and a tuple's last element
/// millions of times.
pub struct Both<A, B>(PhantomData<(A, B)>);

impl<A: Touches, B: Touches> Touches for Both<A, B> {
    type Reads = Union<A::Reads, B::Reads>;
    type Writes = Union<A::Writes, B::Writes>;
    type With = Union<A::With, B::With>;
    type Without = Union<A::Without, B::Without>;
}

pub type Optional<A> = Touch<<A as Touches>::Reads, <A as Touches>::Writes>;

pub type Overlap<A, B> =
    Either<Meets<<A as Touches>::Writes, <B as Touches>::Reads>, Meets<<B as Touches>::Writes, <A as Touches>::Reads>>;

type Apart<A, B> =
    Either<Meets<<A as Touches>::With, <B as Touches>::Without>, Meets<<B as Touches>::With, <A as Touches>::Without>>;

pub type Conflict<A, B> = <Overlap<A, B> as Bool>::Unless<Apart<A, B>>;
