//! Splits a spool file into records. Each record has its own checksum, so the undamaged records of a
//! damaged file can still be read.
//!
//! A record is `MARKER`, 8 bytes of checksum, the payload's length as 4 little-endian bytes, and the
//! payload. The checksum is the start of the payload's SHA-256. Unused space is filled with zeros.

use crate::secret::Hashed;

const MARKER: &[u8; 8] = b"\xffSnkpit\xfe";
const CHECKSUM_BYTES: usize = 8;

/// Wraps a payload in a record.
pub fn frame(payload: &[u8]) -> Vec<u8> {
    let length = (payload.len() as u32).to_le_bytes();
    [&MARKER[..], &Hashed::of(payload).0[..CHECKSUM_BYTES], &length, payload].concat()
}

/// Returns the payloads of all records that have a valid checksum.
pub fn payloads(file: &[u8]) -> Vec<&[u8]> {
    let end = used_length(file);
    let mut found = Vec::new();
    let mut offset = 0;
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

/// Returns the length of a file without the blocks of zeros at its end.
pub fn used_length(file: &[u8]) -> usize {
    const ZEROS: &[u8] = &[0; 4096];
    let last_used = file.chunks(ZEROS.len()).rposition(|block| block != &ZEROS[..block.len()]);
    last_used.map_or(0, |block| file.len().min((block + 1) * ZEROS.len()))
}

/// If `bytes` begins with a valid record, returns its payload and the bytes after the record.
fn payload_at_start(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (checksum, rest) = bytes.strip_prefix(MARKER)?.split_at_checked(CHECKSUM_BYTES)?;
    let (length, rest) = rest.split_first_chunk()?;
    let (payload, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    Hashed::of(payload).0.starts_with(checksum).then_some((payload, rest))
}
