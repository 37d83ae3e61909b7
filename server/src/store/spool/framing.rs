//! The records of a spool file. Each has its own checksum, so damage to one spares the others.
//!
//! A record is `MARKER`, 8 bytes of checksum, the payload's length as 4 little-endian bytes, and the
//! payload. The checksum is the start of the payload's SHA-256. Unused space is filled with zeros.

use crate::secret::Hashed;

const MARKER: &[u8; 8] = b"\xffSnkpit\xfe";
const CHECKSUM_BYTES: usize = 8;

pub fn frame(payload: &[u8]) -> Vec<u8> {
    let length = (payload.len() as u32).to_le_bytes();
    [&MARKER[..], &Hashed::of(payload).0[..CHECKSUM_BYTES], &length, payload].concat()
}

/// The payloads of all sound records.
pub fn payloads(file: &[u8]) -> Vec<&[u8]> {
    let (mut found, mut offset, end) = (Vec::new(), 0, used_length(file));
    while offset < end {
        match payload_at_start(&file[offset..]) {
            Some((payload, rest)) => {
                found.push(payload);
                offset = file.len() - rest.len();
            }
            None => offset += 1,
        }
    }
    found
}

/// The length of a file without the blocks of zeros at its end.
pub fn used_length(file: &[u8]) -> usize {
    const ZEROS: &[u8] = &[0; 4096];
    let last_used = file.chunks(ZEROS.len()).rposition(|block| block != &ZEROS[..block.len()]);
    last_used.map_or(0, |block| file.len().min((block + 1) * ZEROS.len()))
}

/// Returns the payload of the record that `bytes` begins with, and what follows the record.
fn payload_at_start(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (checksum, rest) = bytes.strip_prefix(MARKER)?.split_at_checked(CHECKSUM_BYTES)?;
    let (length, rest) = rest.split_first_chunk()?;
    let (payload, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    Hashed::of(payload).0.starts_with(checksum).then_some((payload, rest))
}
