#![no_main]

use twinboard::fuzz::Slides;
use twinboard_fuzz::engines;

libfuzzer_sys::fuzz_target!(init: { engines(); }, |input: Slides| {
    if let Err(found) = twinboard::fuzz::slide_2048(&input, engines()) {
        panic!("{found}");
    }
});
