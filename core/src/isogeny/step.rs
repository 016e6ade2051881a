//! Isogenies of degree 2, 3 and 4 in SIKE's models (Costello–Hisil, Renes), and their duals (Naehrig–Renes).

use crate::curve::{Curve, XPoint};
use crate::field::Field;

/// What evaluating one isogeny needs. K = (X : Z) generates its kernel.
#[derive(Clone, Copy)]
pub enum Step<F> {
    /// X − Z and X + Z.
    Two([F; 2]),
    /// X − Z and X + Z.
    Three([F; 2]),
    /// X − Z and X + Z, then X² − Z² and X² + Z².
    Four([F; 2], [F; 2]),
    /// The dual of the 2-isogeny with this kernel.
    DualTwo(XPoint<F>),
    /// The same, applied to −x.
    NegatedDualTwo(XPoint<F>),
}

impl<F: Field> Step<F> {
    /// The isogeny of `degree` with this kernel. If `codomain` is given, it is set.
    /// Degree 2 costs 2S for the codomain, degree 3 costs 2M + 3S, and degree 4 costs 2S and 2S more.
    #[inline(never)]
    pub fn new(degree: u32, kernel: &XPoint<F>, codomain: Option<&mut Curve<F>>) -> Self {
        F::tuned(
            #[inline(always)]
            || {
                let linear = [kernel.x - kernel.z, kernel.x + kernel.z];
                if degree == 3 {
                    if let Some(curve) = codomain {
                        // A + 2C = (X − Z)(3X + Z)³ and A − 2C = (X + Z)(3X − Z)³.
                        let [minus, plus, four_xx] = F::squares([&linear[0], &linear[1], &kernel.x.double()]);
                        let [a_plus, a_minus] = F::products([
                            [&(four_xx - plus), &((four_xx + plus).double() - minus)],
                            [&(four_xx - minus), &((four_xx + minus).double() - plus)],
                        ]);
                        *curve = Curve { a24: a_plus, c24: a_plus - a_minus };
                    }
                    return Self::Three(linear);
                }
                let [xx, zz] = F::squares([&kernel.x, &kernel.z]);
                if let Some(curve) = codomain {
                    let [a24, c24] = if degree == 2 { [zz - xx, zz] } else { F::squares([&xx, &zz]) };
                    *curve = Curve { a24, c24 };
                }
                if degree == 2 { Self::Two(linear) } else { Self::Four(linear, [xx - zz, xx + zz]) }
            },
        )
    }

    /// The dual of the 4-isogeny with this kernel, as two duals of degree 2: their kernels are r² and
    /// (r² + 1)/2r, for r = x(K). Costs 3S, and then 4M + 4S a point where the paper has 7M + 2S.
    pub fn dual_of_four(kernel: &XPoint<F>) -> [Self; 2] {
        F::tuned(
            #[inline(always)]
            || {
                let [xx, zz, sum] = F::squares([&kernel.x, &kernel.z, &(kernel.x + kernel.z)]);
                [Self::NegatedDualTwo(XPoint { x: xx, z: zz }), Self::DualTwo(XPoint { x: xx + zz, z: sum - xx - zz })]
            },
        )
    }

    #[inline(always)]
    pub fn map<G>(&self, part: impl Fn(&F) -> G) -> Step<G> {
        let pair = |[a, b]: &[F; 2]| [part(a), part(b)];
        match self {
            Self::Two(linear) => Step::Two(pair(linear)),
            Self::Three(linear) => Step::Three(pair(linear)),
            Self::Four(linear, quadratic) => Step::Four(pair(linear), pair(quadratic)),
            Self::DualTwo(kernel) => Step::DualTwo(kernel.map(&part)),
            Self::NegatedDualTwo(kernel) => Step::NegatedDualTwo(kernel.map(&part)),
        }
    }

    /// Replaces each point by its image. A point costs 4M in degree 2, 4M + 2S in degree 3,
    /// 6M + 2S in degree 4, and 2M + 2S in a dual of degree 2.
    #[inline(never)]
    pub fn apply(&self, points: &mut [XPoint<F>]) {
        F::tuned(
            #[inline(always)]
            || {
                for p in points {
                    let (sum, difference) = (p.x + p.z, p.x - p.z);
                    [p.x, p.z] = match self {
                        Self::Two(linear) => {
                            let [u, v] = cross(linear, &sum, &difference);
                            F::products([[&p.x, &u], [&p.z, &v]])
                        }
                        Self::Three(linear) => {
                            let [u, v] = cross(linear, &sum, &difference);
                            let [uu, vv] = F::squares([&u, &v]);
                            F::products([[&p.x, &uu], [&p.z, &vv]])
                        }
                        Self::Four(linear, quadratic) => {
                            let [u, v] = cross(linear, &sum, &difference);
                            let [uu, vv] = F::squares([&u, &v]);
                            let [s, t] = F::products([[&quadratic[0], &(uu + vv)], [&quadratic[1], &(uu - vv)]]);
                            F::products([[&uu, &(s + t)], [&vv, &(s - t)]])
                        }
                        Self::DualTwo(kernel) | Self::NegatedDualTwo(kernel) => {
                            let negated = matches!(self, Self::NegatedDualTwo(_));
                            let [plus, minus] =
                                F::squares(if negated { [&difference, &sum] } else { [&sum, &difference] });
                            F::products([[&kernel.z, &plus], [&kernel.x, &(plus - minus)]])
                        }
                    };
                }
            },
        );
    }
}

/// 2(X·X_K − Z·Z_K) and 2(X·Z_K − Z·X_K), from X_K ∓ Z_K and X ± Z. Costs 2M.
#[inline(always)]
fn cross<F: Field>([minus, plus]: &[F; 2], sum: &F, difference: &F) -> [F; 2] {
    let [a, b] = F::products([[minus, sum], [plus, difference]]);
    [a + b, b - a]
}
