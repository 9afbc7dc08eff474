#![no_main]

twinboard_fuzz::target!(twinboard::stack_game::Rules, twinboard::guided::Depth::Cases);
