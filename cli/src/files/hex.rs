//! Hexadecimal as people write it, and the seeds that are written in it.

use crate::sets::try_from_string;
use anyhow::{Result, anyhow, bail, ensure};
use sidhtool_core::NistRng;
use std::str::FromStr;
use zeroize::Zeroizing;

/// Accepts either case, `0x`, and spaces, colons or commas between bytes.
pub fn decode(text: &str) -> Result<Zeroizing<Vec<u8>>> {
    let mut digits = Zeroizing::new(String::with_capacity(text.len()));
    for word in text.split(|c: char| c.is_whitespace() || c == ':' || c == ',') {
        digits.push_str(word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word));
    }
    if let Ok(bytes) = base16ct::mixed::decode_vec(digits.as_bytes()) {
        return Ok(bytes.into());
    }
    match digits.chars().find(|c| !c.is_ascii_hexdigit()) {
        Some(stranger) => bail!("{stranger:?} is not a hex digit"),
        None => Err(anyhow!("found {} hex digits, but every byte takes two", digits.len())),
    }
}

pub fn encode(bytes: &[u8]) -> Zeroizing<String> {
    base16ct::lower::encode_string(bytes).into()
}

/// One line of lower-case hex.
pub fn line(bytes: &[u8]) -> Zeroizing<Vec<u8>> {
    [encode(bytes).as_bytes(), b"\n"].concat().into()
}

/// A seed of the NIST generator: up to 48 bytes, padded with zeros.
#[derive(Clone, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Seed(Zeroizing<[u8; 48]>);

impl Seed {
    pub fn rng(&self) -> NistRng {
        NistRng::new(&self.0)
    }

    pub fn to_hex(&self) -> String {
        encode(self.0.as_slice()).to_string()
    }
}

impl Default for Seed {
    fn default() -> Self {
        Self([0; 48].into())
    }
}

impl FromStr for Seed {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (bytes, mut seed) = (decode(text)?, Self::default());
        // An empty seed is most likely a shell variable that was never set.
        ensure!((1..=48).contains(&bytes.len()), "a seed has 1 to 48 bytes, but this one has {}", bytes.len());
        seed.0[..bytes.len()].copy_from_slice(&bytes);
        Ok(seed)
    }
}

try_from_string!(Seed);
