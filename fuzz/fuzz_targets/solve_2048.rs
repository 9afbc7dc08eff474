#![no_main]

twinboard_fuzz::target!(twinboard::game2048::Rules, twinboard::guided::Depth::Cases);
