#![no_main]

use twinboard::stack_game::Game;
use twinboard_fuzz::engines;

libfuzzer_sys::fuzz_target!(init: { engines(); }, |input: Game| {
    if let Err(found) = twinboard::fuzz::stack_game(&input, engines()) {
        panic!("{found}");
    }
});
