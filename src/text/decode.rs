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
    let (codec, encoding) = recognise(bytes);
    (codec.decode(bytes).0.into_owned(), encoding)
}

/// `bytes` with this part of their decoded text replaced, and every other byte as it was. None if
/// the encoding cannot hold the replacement.
pub(crate) fn splice(
    bytes: &[u8],
    part: std::ops::Range<usize>,
    replacement: &str,
) -> Option<Vec<u8>> {
    let (codec, _) = recognise(bytes);
    let place = |offset: usize| {
        let mut read = encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let (mut decoder, mut decoded) = (codec.new_decoder_without_bom_handling(), 0);
        while decoded < offset && read < bytes.len() {
            decoded += decoder.decode_to_utf8(&bytes[read..=read], &mut [0; 16], false).2;
            read += 1;
        }
        // A byte that fits no character is known for that only at the plain one after it.
        read.saturating_sub(decoded.saturating_sub(offset))
    };
    let encoded = match codec {
        _ if codec == UTF_16LE => replacement.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if codec == UTF_16BE => replacement.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => codec.encode(replacement).0.into_owned(),
    };
    let spliced = [&bytes[..place(part.start)], &encoded, &bytes[place(part.end)..]].concat();
    let mut wanted = decode(bytes).0;
    wanted.replace_range(part, replacement);
    (decode(&spliced).0 == wanted).then_some(spliced)
}

fn recognise(bytes: &[u8]) -> (&'static encoding_rs::Encoding, Encoding) {
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((codec, _)) if codec == UTF_8 => (codec, Encoding::Utf8WithBom),
        Some((codec, _)) => (codec, Encoding::Utf16),
        None if bytes.is_ascii() && !bytes.contains(&0) => (UTF_8, Encoding::Utf8),
        None if mostly_zero(bytes, 1) => (UTF_16LE, Encoding::Utf16),
        None if mostly_zero(bytes, 0) => (UTF_16BE, Encoding::Utf16),
        None if str::from_utf8(bytes).is_ok() => (UTF_8, Encoding::Utf8),
        // The WHATWG's EUC-KR is Windows code page 949.
        None => (EUC_KR, Encoding::Cp949),
    }
}

/// In UTF-16 without a mark, every other byte of ASCII text is zero.
fn mostly_zero(bytes: &[u8], offset: usize) -> bool {
    let pairs = bytes.chunks_exact(2);
    let total = pairs.len();
    pairs.filter(|pair| pair[offset] == 0).count() * 2 > total
}
