#![no_main]

twinboard::fuzz_target!(twinboard::Marbles);
