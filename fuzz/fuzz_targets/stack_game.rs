#![no_main]

twinboard::fuzz_target!(twinboard::stack_game::Rules::EVERY_PIECE);
