#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(found) = twinboard::fuzz::parse(bytes) {
        twinboard_fuzz::fail(bytes, &found);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, limit: usize, seed: u32| {
    let fresh = |_: &[u8]| twinboard::guided::any_text((seed >> 9).into());
    twinboard_fuzz::mutate(data, [size, limit], !seed.is_multiple_of(512), fresh)
});
