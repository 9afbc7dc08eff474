#![no_main]

twinboard::fuzz_target!(twinboard::game2048::Rules::EASY);
