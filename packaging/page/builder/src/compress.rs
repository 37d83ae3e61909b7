//! Compresses a file ahead of time, at the highest level of each encoding.

use brotli::enc::BrotliEncoderParams;
use libdeflater::{CompressionLvl, Compressor};

pub fn gzip(plain: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut compressed = vec![0; compressor.gzip_compress_bound(plain.len())];
    let length = compressor.gzip_compress(plain, &mut compressed)?;
    compressed.truncate(length);
    Ok(compressed)
}

pub fn brotli(mut plain: &[u8]) -> anyhow::Result<Vec<u8>> {
    let parameters = BrotliEncoderParams { quality: 11, lgwin: 23, ..Default::default() };
    let mut compressed = Vec::new();
    brotli::BrotliCompress(&mut plain, &mut compressed, &parameters)?;
    Ok(compressed)
}
