//! One piece of work, and its fixed inputs.

use super::Op;
use super::plan::{Batch, Threads};
use crate::files::hex::Seed;
use crate::report::Row;
use crate::switches::{from_names, to_names};
use anyhow::{Result, ensure};
use sidhtool_core::internals::field_products;
use sidhtool_core::rand_core::Rng;
use sidhtool_core::{Ciphertext, Family, NistRng, ParamSet, Party, PublicKey, Scheme, SecretKey, Switches};

/// Enough products that reading the clock is lost in them.
const FIELD_PRODUCTS: usize = 4096;

/// What one result measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Case {
    pub set: ParamSet,
    pub op: Op,
    /// Resolved: exactly those that apply have a value.
    pub switches: Switches,
    pub batch: usize,
    pub threads: usize,
}

impl Case {
    /// The case that a stored result measured.
    pub fn of_row(set: &str, row: &Row) -> Result<Self> {
        let (set, op): (ParamSet, Op) = (set.parse()?, row.op.parse()?);
        let (batch, threads) = (Batch::try_from(row.batch)?.0, Threads::try_from(row.threads)?.0);
        ensure!(op.applies_to(set) && (batch == 1 || op.has_batches()), "{set} has no such operation");
        Ok(Self { set, op, switches: from_names(&row.switches)?, batch, threads })
    }

    /// A result that names this case, and has no measurements yet.
    pub fn to_row(self) -> Row {
        let Self { op, switches, batch, threads, .. } = self;
        Row { op: op.name().to_owned(), switches: to_names(switches), batch, threads, ..Row::default() }
    }

    pub fn name(self) -> String {
        crate::report::row_name(self.set.name(), &self.to_row())
    }

    pub fn scheme(self) -> Result<Scheme> {
        Ok(Scheme::new(self.set, self.switches)?)
    }

    /// How many operations one run does.
    pub fn operations(self) -> usize {
        if self.op == Op::Field { FIELD_PRODUCTS } else { self.batch }
    }

    /// A batch is eight operations to a vector, over and over, so its first eight stand for it. They run on the
    /// calling thread, which is where they are counted.
    pub fn first_vector(self) -> Self {
        Self { batch: self.batch.min(8), ..self }
    }

    pub fn rounds_for_all_inputs(self) -> usize {
        if self.batch >= self.inputs() { 1 } else { self.inputs() }
    }

    /// How many inputs the runs go round. Counting runs each of them slowly, so slow sets get fewer.
    /// Stored counts depend on these numbers.
    pub fn inputs(self) -> usize {
        match self.set.family() {
            Family::Sike | Family::Sidh => 8,
            Family::Bsidh => 1,
            _ => 2,
        }
    }
}

enum Inputs {
    Keygen(Option<Party>),
    Encaps(Vec<PublicKey>),
    Decaps(Vec<(SecretKey, Ciphertext)>),
    Derive(Vec<(SecretKey, PublicKey)>),
    Field,
}

/// The inputs of a case. They depend on the seed, the set and the operation, and never on the switches.
pub struct Workload {
    batch: usize,
    /// Each input's own source of randomness.
    generators: Vec<NistRng>,
    inputs: Inputs,
}

impl Workload {
    pub fn new(case: Case, seed: &Seed) -> Result<Self> {
        let (scheme, count, mut rng) = (Scheme::new(case.set, Switches::default())?, case.inputs(), seed.rng());
        let generator = |_| {
            let mut seed = [0; 48];
            rng.fill_bytes(&mut seed);
            NistRng::new(&seed)
        };
        let generators = (0..count).map(generator).collect();
        let mut pairs = |party| -> Result<(Vec<_>, Vec<_>)> {
            Ok(scheme.keygen_batch(party, count, &mut rng)?.into_iter().unzip())
        };
        let recipient = case.set.has_parties().then_some(Party::Alice);
        let inputs = match case.op {
            Op::Keygen(party) => Inputs::Keygen(party),
            Op::Encaps => Inputs::Encaps(pairs(recipient)?.1),
            Op::Decaps => {
                let (secret, public) = pairs(recipient)?;
                let ciphertexts =
                    public.iter().map(|key| Ok(scheme.encaps(key, &mut rng)?.0)).collect::<Result<Vec<_>>>()?;
                Inputs::Decaps(secret.into_iter().zip(ciphertexts).collect())
            }
            Op::Derive(party) => {
                Inputs::Derive(pairs(party)?.0.into_iter().zip(pairs(party.map(Party::other))?.1).collect())
            }
            Op::Field => Inputs::Field,
        };
        Ok(Self { batch: case.batch, generators, inputs })
    }

    /// Runs the input of this round; a batch takes the inputs from there on. Each result goes to `output`.
    pub fn run_into(&self, scheme: &Scheme, round: usize, mut output: impl FnMut(&[u8])) -> Result<()> {
        let first = round % self.generators.len();
        let rng = &mut self.generators[first].clone();
        match &self.inputs {
            Inputs::Keygen(party) => {
                scheme.keygen_batch(*party, self.batch, rng)?.iter().for_each(|(_, public)| output(public.as_bytes()));
            }
            Inputs::Encaps(keys) => {
                let keys: Vec<_> = keys.iter().cycle().skip(first).take(self.batch).collect();
                for result in scheme.encaps_batch(&keys, rng) {
                    let (ciphertext, secret) = result?;
                    output(ciphertext.as_bytes());
                    output(secret.as_bytes());
                }
            }
            Inputs::Decaps(jobs) => {
                let jobs: Vec<_> =
                    jobs.iter().cycle().skip(first).take(self.batch).map(|(key, text)| (key, text)).collect();
                for secret in scheme.decaps_batch(&jobs) {
                    output(secret?.as_bytes());
                }
            }
            Inputs::Derive(jobs) => output(scheme.derive(&jobs[first].0, &jobs[first].1)?.as_bytes()),
            Inputs::Field => field_products(scheme, FIELD_PRODUCTS),
        }
        Ok(())
    }

    pub fn run(&self, scheme: &Scheme, round: usize) -> Result<()> {
        self.run_into(scheme, round, |bytes| _ = std::hint::black_box(bytes))
    }
}
