//! CSURF (Castryck and Decru): CSIDH on the curves y² = x³ + Ax² − x, where 2-isogenies act too.
//!
//! Every root here is the one that is itself a square. For p ≡ 7 mod 8, 2 is a square.

use crate::field::{PrimeField, power};
use crate::params::{Prime, Uint};
use crate::secrecy::Wiped;

/// The 2^k-th root of a square, for k = 1 or 2.
fn root<F: PrimeField>(k: u32, z: F) -> F {
    power(z, &F::Prime::P.wrapping_add(&Uint::ONE).shr_vartime(k + 1))
}

/// B, for the isomorphic curve y² = x³ + Bx² + x. `None` if A is not a curve of the surface.
pub fn to_montgomery<F: PrimeField>(a: F) -> Option<F> {
    let checked_root = |z: F| Some(root(1, z)).filter(|root| root.square().equals(z).to_bool());
    let r = -(a + checked_root(a.square() + F::from_u64(4))?).half();
    Some((r.triple() + a) * checked_root(r.square() + F::one())?.invert())
}

fn from_montgomery<F: PrimeField>(b: F) -> F {
    let epsilon = root(1, b.square() - F::from_u64(4));
    -(b + epsilon.triple()) * root(1, -(epsilon * (epsilon + b)).half()).double().invert()
}

/// Takes `steps` 2-isogenies in the negative direction, two for each root (Onuki and Moriya's radical 4-isogenies).
fn descend<F: PrimeField>(b: F, steps: u16) -> F {
    let two = F::one().double();
    let mut u = two - b;
    if steps % 2 == 1 {
        let r = root(1, u);
        u = (r + two).square() * r.double().invert();
    }
    // n/d = 4u. With β⁴ = n/d, the next value is (β + 2)⁴/β(β² + 4). Both n and d stay squares.
    let (mut n, mut d) = (u.double().double(), F::one());
    for _ in 0..steps / 2 {
        let beta = -root(2, n * d * d.square());
        (n, d) = ((beta + d.double()).square().square(), beta * d * (beta.square() + d.double().square()));
    }
    two - (n * d.invert()).half().half()
}

/// Acts on a valid key. The first exponent is that of degree 2, and `odd_steps` applies the rest to a Montgomery curve.
pub fn act_vartime<F: PrimeField>(a: F, exponents: &[i16], odd_steps: impl FnOnce(F, &[i16]) -> F) -> F {
    // Twisting negates every exponent, so the 2-isogenies can always go one way.
    let twisted = exponents[0] > 0;
    let twist = |a: F| if twisted { -a } else { a };
    let odd: Wiped<i16> = exponents[1..].iter().map(|&exponent| if twisted { -exponent } else { exponent }).collect();
    let b = to_montgomery(twist(a)).expect("the twist of a valid key is valid");
    twist(from_montgomery(descend(odd_steps(b, &odd), exponents[0].unsigned_abs())))
}
