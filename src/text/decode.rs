//! Recognises the encodings that editors and shells write.

use encoding_rs::{EUC_KR, UTF_8, UTF_16BE, UTF_16LE};

/// How a file was stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16,
    Cp949,
}

/// Decodes `bytes`, without any byte order mark. Bytes that fit no encoding become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> (String, Encoding) {
    let (codec, encoding) = match encoding_rs::Encoding::for_bom(bytes) {
        Some((codec, _)) if codec == UTF_8 => (codec, Encoding::Utf8WithBom),
        Some((codec, _)) => (codec, Encoding::Utf16),
        None if bytes.is_ascii() && !bytes.contains(&0) => (UTF_8, Encoding::Utf8),
        None if mostly_zero(bytes, 1) => (UTF_16LE, Encoding::Utf16),
        None if mostly_zero(bytes, 0) => (UTF_16BE, Encoding::Utf16),
        None if str::from_utf8(bytes).is_ok() => (UTF_8, Encoding::Utf8),
        // The WHATWG's EUC-KR is Windows code page 949.
        None => (EUC_KR, Encoding::Cp949),
    };
    (codec.decode(bytes).0.into_owned(), encoding)
}

/// In UTF-16 without a mark, every other byte of ASCII text is zero.
fn mostly_zero(bytes: &[u8], offset: usize) -> bool {
    let pairs = bytes.chunks_exact(2);
    let total = pairs.len();
    pairs.filter(|pair| pair[offset] == 0).count() * 2 > total
}
