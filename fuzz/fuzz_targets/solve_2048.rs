#![no_main]

use twinboard::game2048::Board;
use twinboard_fuzz::engines;

libfuzzer_sys::fuzz_target!(init: { engines(); }, |input: Board| {
    if let Err(found) = twinboard::fuzz::solve_2048(&input, engines()) {
        panic!("{found}");
    }
});
