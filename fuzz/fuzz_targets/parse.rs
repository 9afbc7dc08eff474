#![no_main]

use twinboard::fuzz;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(found) = fuzz::parse(bytes) {
        fuzz::fail(bytes, &found);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, limit: usize, seed: u32| {
    match seed.is_multiple_of(512) {
        true => fuzz::overwrite(data, &fuzz::any_text((seed >> 9).into()), limit),
        false => libfuzzer_sys::fuzzer_mutate(data, size, limit),
    }
});
