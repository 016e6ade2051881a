//! Miller loops on a curve that changes with the key: every line is computed over Fp², in Jacobian coordinates.

use crate::curve::{Affine, Chord, Jacobian, Weierstrass};
use crate::engine::{Engine, Ext};
use crate::field::{Complex, Pack, Quad, tuned};
use crate::params::Torsion;

/// The Miller values of (P, R₁), (P, R₂), (Q, R₁) and (Q, R₂) on E_A, and then that of (P, `extra`) if there is one.
pub fn on_any_curve<E: Engine>(
    torsion: &Torsion,
    a: Ext<E>,
    first: &[Affine<Ext<E>>; 2],
    second: &[Affine<Ext<E>>; 2],
    extra: Option<&Affine<Ext<E>>>,
) -> Vec<Ext<E>> {
    let model = Weierstrass::new(a);
    let ([p, q], [r1, r2]) = (first.map(|point| model.point(&point)), second.map(|point| model.point(&point)));
    let extra = extra.map(|point| model.point(point));
    if E::Quad::IN_LANES {
        let pack = |points: [Affine<Ext<E>>; 4]| Affine {
            x: E::Quad::gather(&points, |p| p.x),
            y: E::Quad::gather(&points, |p| p.y),
        };
        let arguments: Vec<_> =
            [Some([r1, r2, r1, r2]), extra.map(|point| [point; 4])].into_iter().flatten().map(pack).collect();
        let values = miller(torsion, &pack([p, p, q, q]), Pack::splat(model.a), &arguments);
        values.iter().flat_map(|value| value.lanes().into_iter().take(4)).take(4 + extra.iter().len()).collect()
    } else {
        let mut values = miller(torsion, &p, model.a, &[r1, r2].into_iter().chain(extra).collect::<Vec<_>>());
        values.splice(2..2, miller(torsion, &q, model.a, &[r1, r2]));
        values
    }
}

/// One chord, ready to be evaluated.
struct Line<F> {
    chord: Chord<F>,
    zz: F,
    zzz: F,
}

impl<F: Complex> Line<F> {
    #[inline(always)]
    fn new(chord: Chord<F>) -> Self {
        let zz = chord.sum.z.square();
        Self { chord, zz, zzz: zz * chord.sum.z }
    }

    /// Z³ times the line, and Z² times the vertical. Costs 3M.
    #[inline(always)]
    fn at(&self, r: &Affine<F>) -> (F, F) {
        let vertical = self.zz * r.x - self.chord.sum.x;
        (self.zzz * r.y + self.chord.sum.y - self.chord.rise * vertical, vertical)
    }
}

fn miller<F: Complex>(torsion: &Torsion, first: &Affine<F>, a: F, arguments: &[Affine<F>]) -> Vec<F> {
    tuned!(F, {
        let (mut point, mut values) = (Jacobian::new(first, a), vec![F::one(); arguments.len()]);
        // A line over its vertical has one Z too many. The product of those is kept once, for every argument.
        let mut surplus = F::one();
        let raise = |f: F| if torsion.ell == 2 { f.squared() } else { f.squared().times(&f) };
        for _ in 1..torsion.e {
            let chords = if torsion.ell == 2 { &[point.tangent()][..] } else { &point.tripling()[..] };
            point = chords[chords.len() - 1].sum;
            surplus = raise(surplus);
            values.iter_mut().for_each(|f| *f = raise(*f));
            for &chord in chords {
                let line = Line::new(chord);
                surplus = surplus * chord.sum.z;
                for (f, r) in values.iter_mut().zip(arguments) {
                    let (above, below) = line.at(r);
                    *f = *f * above * below.conjugate();
                }
            }
        }
        // The last point has order ℓ: only its tangent is left, which for ℓ = 2 is its vertical.
        let line = Line::new(if torsion.ell == 2 { Chord { rise: F::zero(), sum: point } } else { point.tangent() });
        let scale = (raise(surplus) * if torsion.ell == 2 { line.zz } else { line.zzz }).conjugate();
        for (f, r) in values.iter_mut().zip(arguments) {
            let (tangent, vertical) = line.at(r);
            *f = raise(*f) * if torsion.ell == 2 { vertical } else { tangent } * scale;
        }
        values
    })
}
