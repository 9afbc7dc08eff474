#![no_main]

use twinboard::guided;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(found) = twinboard::fuzz::parse(bytes) {
        guided::fail(bytes, &found);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, limit: usize, seed: u32| {
    match seed.is_multiple_of(512) {
        true => guided::overwrite(data, &guided::any_text((seed >> 9).into()), limit),
        false => libfuzzer_sys::fuzzer_mutate(data, size, limit),
    }
});
