//! PEM, written strictly and read as leniently as RFC 7468 §3 suggests.

use super::Label;
use anyhow::{Context, Result, ensure};
use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

const BEGIN: &str = "-----BEGIN ";
const END: &str = "-----END ";
const DASHES: &str = "-----";

pub struct Block {
    pub label: Label,
    pub bytes: Zeroizing<Vec<u8>>,
}

pub fn encode(label: Label, bytes: &[u8]) -> Zeroizing<Vec<u8>> {
    let [header, footer] = [BEGIN, END].map(|marker| format!("{marker}{label}{DASHES}\n"));
    let body = Zeroizing::new(Base64::encode_string(bytes));
    let mut parts = vec![header.as_bytes()];
    parts.extend(body.as_bytes().chunks(64).flat_map(|line| [line, b"\n"]));
    parts.push(footer.as_bytes());
    parts.concat().into()
}

/// Every block in the text. What stands between them is ignored.
pub fn decode(text: &str) -> Result<Vec<Block>> {
    text.split(BEGIN).skip(1).map(decode_block).collect()
}

fn decode_block(text: &str) -> Result<Block> {
    let (name, rest) = text
        .split_once(DASHES)
        .filter(|(name, _)| !name.contains(['\n', '\r']))
        .context("the BEGIN line is cut short")?;
    let label = name.trim().parse()?;
    let (body, footer) = rest.split_once(END).context("the END line is missing: the file is cut short")?;
    ensure!(footer.trim_start().starts_with(name.trim()), "the END line does not match the BEGIN line, {label}");
    let mut digits = Zeroizing::new(String::with_capacity(body.len()));
    digits.extend(body.split_whitespace());
    let bytes = Base64::decode_vec(&digits).ok().context("the text between BEGIN and END is not valid Base64")?;
    Ok(Block { label, bytes: bytes.into() })
}
