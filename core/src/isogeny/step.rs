//! Isogenies of degree 2, 3 and 4 in SIKE's models (Costello–Hisil, Renes), and their duals (Naehrig–Renes).

use crate::curve::{Curve, XPoint, cross};
use crate::field::{Field, together, tuned};

/// What evaluating one isogeny needs. K = (X : Z) generates its kernel.
#[derive(Clone, Copy)]
pub enum Step<F> {
    /// The diagonal of K.
    Two([F; 2]),
    /// The diagonal of K.
    Three([F; 2]),
    /// The diagonals of K and of (X² : Z²).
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
        tuned!(F, {
            let linear = kernel.diagonal();
            if degree == 3 {
                if let Some(curve) = codomain {
                    // A + 2C = (X − Z)(3X + Z)³ and A − 2C = (X + Z)(3X − Z)³.
                    together! { ss = Square(&linear[0]); dd = Square(&linear[1]); four_xx = Square(&kernel.x.double()); }
                    let (left, right) = (&four_xx.plus(ss).double().minus(dd), &four_xx.plus(dd).double().minus(ss));
                    together! { a_plus = Mul(&four_xx.minus(ss), left); a_minus = Mul(&four_xx.minus(dd), right); }
                    *curve = Curve { a24: *a_plus, c24: a_plus.minus(a_minus) };
                }
                return Self::Three(linear);
            }
            together! { xx = Square(&kernel.x); zz = Square(&kernel.z); }
            match codomain {
                Some(curve) if degree == 2 => *curve = Curve { a24: zz.minus(xx), c24: *zz },
                Some(curve) => {
                    together! { a24 = Square(xx); c24 = Square(zz); }
                    *curve = Curve { a24: *a24, c24: *c24 };
                }
                None => {}
            }
            if degree == 2 { Self::Two(linear) } else { Self::Four(linear, xx.plus_minus(zz)) }
        })
    }

    /// The dual of the 4-isogeny with this kernel, as two duals of degree 2: their kernels are r² and
    /// (r² + 1)/2r, for r = x(K). Costs 3S, and then 4M + 4S a point where the paper has 7M + 2S.
    pub fn dual_of_four(kernel: &XPoint<F>) -> [Self; 2] {
        tuned!(F, {
            together! { xx = Square(&kernel.x); zz = Square(&kernel.z); ss = Square(&kernel.x.plus(&kernel.z)); }
            let sum = xx.plus(zz);
            [Self::NegatedDualTwo(XPoint { x: *xx, z: *zz }), Self::DualTwo(XPoint { x: sum, z: ss.minus(&sum) })]
        })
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
        tuned!(F, {
            for p in points {
                let diagonal = &p.diagonal();
                match self {
                    Self::Two(linear) => {
                        let [u, v] = &cross(linear, diagonal);
                        together! { x = Mul(&p.x, u); z = Mul(&p.z, v); }
                        *p = XPoint { x: *x, z: *z };
                    }
                    Self::Three(linear) => {
                        let [u, v] = &cross(linear, diagonal);
                        together! { uu = Square(u); vv = Square(v); }
                        together! { x = Mul(&p.x, uu); z = Mul(&p.z, vv); }
                        *p = XPoint { x: *x, z: *z };
                    }
                    Self::Four(linear, quadratic) => {
                        let [u, v] = &cross(linear, diagonal);
                        together! { uu = Square(u); vv = Square(v); }
                        let [s, t] = &cross(&uu.plus_minus(vv), quadratic);
                        together! { x = Mul(uu, s); z = Mul(vv, t); }
                        *p = XPoint { x: *x, z: *z };
                    }
                    Self::DualTwo(kernel) | Self::NegatedDualTwo(kernel) => {
                        let flip = usize::from(matches!(self, Self::NegatedDualTwo(_)));
                        together! { ss = Square(&diagonal[flip]); dd = Square(&diagonal[1 - flip]); }
                        together! { x = Mul(&kernel.z, ss); z = Mul(&kernel.x, &ss.minus(dd)); }
                        *p = XPoint { x: *x, z: *z };
                    }
                }
            }
        });
    }
}
