//! Vectors with a lane for each play, with operators in place of `pulp`'s method calls.
//!
//! Every operation is exact or rounds as IEEE 754 says, and none mixes lanes. So a lane's values
//! are the same on every instruction set and beside any neighbours.
//!
//! All of it must be inlined into the function that `pulp` compiles for the instruction set.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Shl, Shr, Sub};
use std::slice;

use pulp::{Simd, bytemuck};

/// A 32-bit integer for each lane. Arithmetic wraps.
#[derive(Clone, Copy)]
#[repr(align(64))] // So that none lies across two cache lines.
pub struct Words<S: Simd>(S, S::u32s);

/// A 32-bit float for each lane.
#[derive(Clone, Copy)]
pub struct Floats<S: Simd>(S, S::f32s);

/// A truth value for each lane.
#[derive(Clone, Copy)]
pub struct Mask<S: Simd>(S, S::m32s);

/// Implements operators between two vectors and, if a scalar type is given, with a scalar on the
/// right.
macro_rules! operators {
    ($vector:ident: $($operator:ident $method:ident $instruction:ident $($scalar:ty)?),*) => {$(
        impl<S: Simd> $operator for $vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0, self.0.$instruction(self.1, other.1))
            }
        }

        $(impl<S: Simd> $operator<$scalar> for $vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $scalar) -> Self {
                self.$method(self.all(other))
            }
        })?
    )*};
}

operators!(Words: Add add add_u32s u32, Sub sub sub_u32s u32, Mul mul mul_u32s u32);
operators!(Words: BitAnd bitand and_u32s u32, BitOr bitor or_u32s u32, BitXor bitxor xor_u32s u32);
operators!(Words: Shl shl wrapping_dyn_shl_u32s u32, Shr shr wrapping_dyn_shr_u32s u32);
operators!(Floats: Add add add_f32s f32, Sub sub sub_f32s f32);
operators!(Floats: Mul mul mul_f32s f32, Div div div_f32s f32);
operators!(Mask: BitAnd bitand and_m32s, BitOr bitor or_m32s);

impl<S: Simd> Words<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self(simd, simd.splat_u32s(0))
    }

    /// A vector like this one with `value` in every lane.
    #[inline(always)]
    pub fn all(self, value: u32) -> Self {
        Self(self.0, self.0.splat_u32s(value))
    }

    #[inline(always)]
    pub fn lanes(&self) -> &[u32] {
        bytemuck::cast_slice(slice::from_ref(&self.1))
    }

    #[inline(always)]
    pub fn lanes_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(slice::from_mut(&mut self.1))
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.lanes().iter().fold(0, |bits, lane| bits | lane) == 0
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0, self.0.min_u32s(self.1, other.1))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0, self.0.max_u32s(self.1, other.1))
    }

    #[inline(always)]
    pub fn rotate_left(self, bits: u32) -> Self {
        (self << bits) | (self >> (u32::BITS - bits))
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Mask<S> {
        Mask(self.0, self.0.equal_u32s(self.1, other.1))
    }

    /// Compares the lanes as signed numbers, which AVX2 does in one instruction.
    #[inline(always)]
    pub fn exceeds(self, other: Self) -> Mask<S> {
        Mask(self.0, self.0.greater_than_i32s(bytemuck::cast(self.1), bytemuck::cast(other.1)))
    }

    /// The floats that have these bits.
    #[inline(always)]
    pub fn as_floats(self) -> Floats<S> {
        Floats(self.0, bytemuck::cast(self.1))
    }
}

impl<S: Simd> Floats<S> {
    /// A vector like this one with `value` in every lane.
    #[inline(always)]
    pub fn all(self, value: f32) -> Self {
        Self(self.0, self.0.splat_f32s(value))
    }

    /// `self × factor + term`, rounded once.
    #[inline(always)]
    pub fn mul_add(self, factor: Self, term: Self) -> Self {
        Self(self.0, self.0.mul_add_f32s(self.1, factor.1, term.1))
    }

    #[inline(always)]
    pub fn to_bits(self) -> Words<S> {
        Words(self.0, bytemuck::cast(self.1))
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn select(self, if_true: Words<S>, if_false: Words<S>) -> Words<S> {
        Words(self.0, self.0.select_u32s(self.1, if_true.1, if_false.1))
    }

    /// `value` in the true lanes, and 0 in the others.
    #[inline(always)]
    pub fn keep(self, value: Words<S>) -> Words<S> {
        self.select(value, value.all(0))
    }
}

impl<S: Simd> Not for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0, self.0.not_m32s(self.1))
    }
}
