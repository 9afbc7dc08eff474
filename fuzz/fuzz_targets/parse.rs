#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(found) = twinboard::fuzz::parse(bytes) {
        panic!("{found}");
    }
});
