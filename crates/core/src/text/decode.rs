//! Bytes as text, and an edit of that text as bytes again.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::ParseError;

/// The text, without any byte order mark, and how it was stored. Most users are Korean, which
/// decides a short text.
pub fn decode(bytes: &[u8]) -> (String, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(bytes);
    (text.into_owned(), encoding)
}

/// Refuses a text with NULs. One is left beside each letter of UTF-16 that has no byte order mark.
///
/// # Errors
/// That cause, with the line.
pub fn refuse_nul(text: &str) -> Result<(), ParseError> {
    text.find('\0').map_or(Ok(()), |at| {
        let message =
            "found a NUL byte, as in UTF-16 without a byte order mark; save the file as UTF-8";
        Err(ParseError { line: text[..at].matches('\n').count() + 1, message: message.to_owned() })
    })
}

/// `bytes` with this part of their decoded text replaced, and every other byte as it was. None if
/// the encoding cannot hold the replacement.
pub fn splice(bytes: &[u8], part: std::ops::Range<usize>, replacement: &str) -> Option<Vec<u8>> {
    let (_, codec) = decode(bytes);
    let place = |offset: usize| {
        let mut read = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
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
