//! The input formats that come with twinboard: those of the Samsung practice set.

pub struct Shipped {
    pub number: &'static str,
    pub format: &'static str,
    pub milliseconds: u64,
    pub megabytes: u64,
}

macro_rules! shipped {
    ($($number:literal: $milliseconds:literal $megabytes:literal,)*) => {
        pub const ALL: &[Shipped] = &[$(Shipped {
            number: stringify!($number),
            format: include_str!(concat!("../../formats/", $number, ".format")),
            milliseconds: $milliseconds,
            megabytes: $megabytes,
        }),*];
    };
}

// Each problem's number, and its limits on the judge.
shipped! {
    3190: 1000 128, 5373: 1000 128, 12100: 1000 512, 13458: 2000 512, 13460: 2000 512,
    14499: 2000 512, 14500: 2000 512, 14501: 2000 512, 14502: 2000 512, 14503: 2000 512,
    14888: 2000 512, 14889: 2000 512, 14890: 2000 512, 14891: 2000 512, 15683: 1000 512,
    15684: 2000 512, 15685: 1000 512, 15686: 1000 512, 16234: 2000 512, 16235: 300 512,
    16236: 2000 512, 17140: 500 512, 17142: 250 512, 17143: 1000 512, 17144: 1000 512,
    17779: 1000 512, 17822: 1000 512, 17825: 2000 512, 17837: 500 512, 19236: 1000 512,
    19237: 1000 512, 19238: 1000 512, 20055: 1000 512, 20056: 1000 512, 20057: 1000 512,
    20058: 1000 512, 20061: 1000 512, 21608: 1000 1024, 21609: 1000 1024, 21610: 1000 1024,
    21611: 1000 1024, 23288: 2000 1024, 23289: 2000 1024, 23290: 2000 1024, 23291: 2000 1024,
}

pub fn find(number: &str) -> Option<&'static Shipped> {
    ALL.iter().find(|it| it.number == number)
}

#[cfg(test)]
mod tests {
    use twinboard_core::cases::rng::rng_at;
    use twinboard_core::schema::choices::Range;
    use twinboard_core::schema::fit::Wanted;
    use twinboard_core::schema::format::Format;
    use twinboard_core::schema::input::Input;
    use twinboard_core::schema::read::read;

    use super::*;

    #[test]
    fn large_cases_overflow_32_bits() {
        let format = Format::parse(find("13458").unwrap().format).unwrap();
        let overflows = |index: &u64| {
            let wanted = Wanted { values: 60_000, ..Wanted::any(Range::Statement) };
            let case = Input::drawn(format, &mut rng_at(1, *index), wanted, false);
            let helpers =
                case.values("A").into_iter().map(|it| (it - case.value("B")) / case.value("C"));
            helpers.sum::<i64>() > i32::MAX.into()
        };
        assert!((0..40).filter(overflows).count() >= 4);
    }

    #[test]
    fn every_format_gives_varied_legal_cases_that_read_back() {
        let mut assuming = 0;
        for Shipped { number, format, .. } in ALL {
            let format = Format::parse(format).unwrap_or_else(|error| panic!("{number}: {error}"));
            let draw = |index| {
                Input::drawn(format, &mut rng_at(1, index), Wanted::any(Range::Statement), false)
            };
            let cases = std::collections::HashSet::<Input>::from_iter((0..40).map(draw));
            assert!(cases.len() >= 30, "{number}: {} different cases", cases.len());
            for case in cases {
                assert_eq!(case.breach(Range::Statement), None, "{number}");
                assert_eq!(read(format, &case.to_string()).unwrap().case, case, "{number}");
            }
            assuming += usize::from(!format.assumptions.is_empty());
        }
        assert_eq!((ALL.len(), assuming), (45, 5));
    }
}
