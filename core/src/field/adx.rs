//! The back end for x86-64 CPUs with MULX and ADX: rows with two interleaved carry chains.
#![allow(unsafe_code)]

use super::fp::Arithmetic;
use super::montgomery::{Multiplier, WINDOW};

/// Only the dispatcher in `api::backend` names this type, after it has detected BMI2 and ADX.
#[derive(Clone, Copy)]
pub struct Adx;

impl Arithmetic for Adx {
    type Multiplier = Self;
}

/// One row over the window words `first`, …, `last`. Each product's high word takes the register
/// that has just been added to its neighbour, so the window slides without a move.
macro_rules! row {
    ($window:ident, $a:ident, $b:ident, $low:ident; $($previous:ident $index:literal $word:ident),*; $last:ident) => {
        std::arch::asm!(
            "xor {t:e}, {t:e}",
            $(
                concat!("adox {", stringify!($previous), "}, {", stringify!($word), "}"),
                concat!("mulx {", stringify!($word), "}, {t}, [{a} + 8*", $index, "]"),
                concat!("adcx {", stringify!($previous), "}, {t}"),
            )*
            "mov {t:e}, 0",
            concat!("adox {", stringify!($last), "}, {t}"),
            concat!("adcx {", stringify!($last), "}, {t}"),
            $($word = inout(reg) $window[$index],)*
            low = inout(reg) $low,
            a = in(reg) $a.as_ptr(),
            t = out(reg) _,
            in("rdx") $b,
            options(nostack, readonly),
        )
    };
}

impl Multiplier for Adx {
    #[inline(always)]
    fn row(w: &mut [u64; WINDOW], a: &[u64], b: u64, mut low: u64) -> u64 {
        // SAFETY: the CPU has BMI2 and ADX (see `Adx`), and each arm reads exactly `a.len()` words of `a`.
        unsafe {
            match a.len() {
                4 => row!(w, a, b, low; low 0 w0, w0 1 w1, w1 2 w2, w2 3 w3; w3),
                5 => row!(w, a, b, low; low 0 w0, w0 1 w1, w1 2 w2, w2 3 w3, w3 4 w4; w4),
                6 => row!(w, a, b, low; low 0 w0, w0 1 w1, w1 2 w2, w2 3 w3, w3 4 w4, w4 5 w5; w5),
                7 => row!(w, a, b, low; low 0 w0, w0 1 w1, w1 2 w2, w2 3 w3, w3 4 w4, w4 5 w5, w5 6 w6; w6),
                8 => row!(w, a, b, low; low 0 w0, w0 1 w1, w1 2 w2, w2 3 w3, w3 4 w4, w4 5 w5, w5 6 w6, w6 7 w7; w7),
                _ => low = super::portable::Portable::row(w, a, b, low),
            }
        }
        low
    }
}
