//! A dense layer in 16-bit integers, for each kind of processor.
//!
//! Most inputs are 0, being the change that one move makes, and are skipped. They are taken two at a time, since every
//! processor has an instruction that multiplies two pairs and adds the products.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use wide::{i16x8, i32x4};

/// Interleaves each even row with the next.
pub(super) fn pair_rows<const OUT: usize>(rows: &mut [[i16; OUT]]) {
    for pair in rows.as_chunks_mut::<2>().0 {
        let apart = *pair;
        pair.as_flattened_mut().iter_mut().enumerate().for_each(|(at, weight)| *weight = apart[at % 2][at / 2]);
    }
}

#[inline(always)]
pub(super) fn dot<const N: usize>(one: &[i16; N], other: &[i16; N]) -> i32 {
    let mut sums = i32x4::ZERO;
    for (&one, &other) in one.as_chunks().0.iter().zip(other.as_chunks().0) {
        sums += i16x8::from_array(one).dot(i16x8::from_array(other));
    }
    sums.to_array().into_iter().fold(0, i32::wrapping_add)
}

/// A set of vector instructions.
pub(super) trait Vectors: Copy {
    /// A bit for each pair that is not 0.
    fn live(self, pairs: &[i32; 16]) -> u16;

    /// Adds a pair of inputs, times their interleaved rows, to the sums.
    fn add_pair<const OUT: usize>(self, pair: i32, rows: &[[i16; OUT]; 2], sums: &mut [i32; OUT]);

    /// The sums, plus the inputs times their rows.
    #[inline(always)]
    fn layer<const IN: usize, const OUT: usize>(
        self,
        inputs: &[i16; IN],
        rows: &[[i16; OUT]; IN],
        mut sums: [i32; OUT],
    ) -> [i32; OUT] {
        for (inputs, rows) in inputs.chunks(128).zip(rows.chunks(128)) {
            let mut live = 0_u64;
            for (index, &part) in inputs.as_chunks::<32>().0.iter().enumerate() {
                live |= u64::from(self.live(&cast(part))) << (16 * index);
            }
            while live != 0 {
                let index = live.trailing_zeros() as usize;
                self.add_pair(cast(inputs.as_chunks::<2>().0[index]), &rows.as_chunks().0[index], &mut sums);
                live &= live - 1;
            }
        }
        sums
    }
}

/// What every processor has.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Vectors for Portable {
    #[inline(always)]
    fn live(self, pairs: &[i32; 16]) -> u16 {
        (0..16).fold(0, |live, index| live | u16::from(pairs[index] != 0) << index)
    }

    #[inline(always)]
    fn add_pair<const OUT: usize>(self, pair: i32, rows: &[[i16; OUT]; 2], sums: &mut [i32; OUT]) {
        let pair: i16x8 = cast([pair; 4]);
        for (sum, &weights) in cast_slice_mut::<_, [i32; 4]>(sums).iter_mut().zip(cast_slice(rows.as_flattened())) {
            *sum = cast(cast::<_, i32x4>(*sum) + pair.dot(cast::<[i16; 8], _>(weights)));
        }
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    use std::arch::x86_64::*;
    use std::is_x86_feature_detected as has;
    use std::mem::transmute;

    use super::{Vectors, cast_slice, cast_slice_mut};

    /// Exists only on a processor that has these instructions, which is what makes its methods safe.
    #[derive(Clone, Copy)]
    pub(in super::super) struct Avx2(());

    /// The same.
    #[derive(Clone, Copy)]
    pub(in super::super) struct Avx512(());

    impl Avx2 {
        pub(in super::super) fn detect() -> Option<Avx2> {
            (has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")).then_some(Avx2(()))
        }
    }

    impl Avx512 {
        pub(in super::super) fn detect() -> Option<Avx512> {
            (Avx2::detect().is_some() && has!("avx512bw") && has!("avx512vl") && has!("avx512vnni"))
                .then_some(Avx512(()))
        }
    }

    impl Vectors for Avx2 {
        #[inline(always)]
        fn live(self, pairs: &[i32; 16]) -> u16 {
            // SAFETY: see the type. Vectors and arrays of integers hold any bits.
            unsafe {
                let ([low, high], zero) = (transmute::<[i32; 16], [__m256i; 2]>(*pairs), _mm256_setzero_si256());
                let low = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(low, zero)));
                let high = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(high, zero)));
                !(low | high << 8) as u16
            }
        }

        #[inline(always)]
        fn add_pair<const OUT: usize>(self, pair: i32, rows: &[[i16; OUT]; 2], sums: &mut [i32; OUT]) {
            for (sum, &weights) in cast_slice_mut(sums).iter_mut().zip(cast_slice(rows.as_flattened())) {
                // SAFETY: as above.
                unsafe {
                    let products = _mm256_madd_epi16(_mm256_set1_epi32(pair), transmute::<[i16; 16], __m256i>(weights));
                    *sum = transmute::<__m256i, [i32; 8]>(_mm256_add_epi32(
                        transmute::<[i32; 8], __m256i>(*sum),
                        products,
                    ));
                }
            }
        }
    }

    impl Vectors for Avx512 {
        #[inline(always)]
        fn live(self, pairs: &[i32; 16]) -> u16 {
            // SAFETY: as above.
            unsafe { _mm512_cmpneq_epi32_mask(transmute::<[i32; 16], __m512i>(*pairs), _mm512_setzero_si512()) }
        }

        #[inline(always)]
        fn add_pair<const OUT: usize>(self, pair: i32, rows: &[[i16; OUT]; 2], sums: &mut [i32; OUT]) {
            for (sum, &weights) in cast_slice_mut(sums).iter_mut().zip(cast_slice(rows.as_flattened())) {
                // SAFETY: as above.
                unsafe {
                    let (old, weights) =
                        (transmute::<[i32; 16], __m512i>(*sum), transmute::<[i16; 32], __m512i>(weights));
                    *sum = transmute::<__m512i, [i32; 16]>(_mm512_dpwssd_epi32(old, _mm512_set1_epi32(pair), weights));
                }
            }
        }
    }
}
