//! Every parameter set, for tests and benchmarks.

/// Calls a generic function with each set of each module.
///
/// `all` is every module. `samples` is a quick set of FAEST and of MQOM for each path through their
/// code, and `v1_samples` the same for AIMer 1, which has no key files.
macro_rules! for_each_set {
    ($function:ident $arguments:tt in $($module:ident$(::$format:ident)?),+) => {{
        $(for_each_set!($function $arguments: $module $($format)?);)+
    }};
    ($function:ident $arguments:tt: all) => {
        for_each_set!($function $arguments in v3, v260130, v2, v1, faest::v3, faest::v2, mqom::v3, mqom::v2)
    };
    ($function:ident $arguments:tt: samples) => {{
        use aimer::faest::{v2 as faest2, v3 as faest3};
        use aimer::mqom::{v2 as mqom2, v3 as mqom3};
        for_each_set!($function $arguments faest3: Faest128f FaestEm192f Faest256f);
        for_each_set!($function $arguments faest2: FaestEm128f Faest192f FaestEm256f);
        for_each_set!($function $arguments mqom3: Cat1Gf16ShortOt Cat3Gf16FastOt Cat5Gf16FastCt);
        for_each_set!($function $arguments mqom2: Cat1Gf2FastR5 Cat1Gf256FastR3);
    }};
    ($function:ident $arguments:tt: v1_samples) => {{
        use aimer::v1 as sets;
        for_each_set!($function $arguments sets: L1Param2 L3Param1 L5Param1);
    }};
    ($function:ident $arguments:tt: faest $format:ident) => {{
        use aimer::faest::$format as sets;
        for_each_set!($function $arguments sets: Faest128f Faest128s Faest192f Faest192s Faest256f
            Faest256s FaestEm128f FaestEm128s FaestEm192f FaestEm192s FaestEm256f FaestEm256s);
    }};
    ($function:ident $arguments:tt: mqom v3) => {{
        use aimer::mqom::v3 as sets;
        for_each_set!($function $arguments sets: Cat1Gf16FastCt Cat1Gf16FastOt Cat1Gf16ShortCt
            Cat1Gf16ShortOt Cat1Gf2ShorterCt Cat1Gf2ShorterOt Cat3Gf16FastCt Cat3Gf16FastOt
            Cat3Gf16ShortCt Cat3Gf16ShortOt Cat3Gf2ShorterCt Cat3Gf2ShorterOt Cat5Gf16FastCt
            Cat5Gf16FastOt Cat5Gf16ShortCt Cat5Gf16ShortOt Cat5Gf2ShorterCt Cat5Gf2ShorterOt);
    }};
    ($function:ident $arguments:tt: mqom v2) => {{
        use aimer::mqom::v2 as sets;
        for_each_set!($function $arguments sets: Cat1Gf2FastR3 Cat1Gf2FastR5 Cat1Gf2ShortR3
            Cat1Gf2ShortR5 Cat1Gf16FastR3 Cat1Gf16FastR5 Cat1Gf16ShortR3 Cat1Gf16ShortR5
            Cat1Gf256FastR3 Cat1Gf256FastR5 Cat1Gf256ShortR3 Cat1Gf256ShortR5 Cat3Gf2FastR3
            Cat3Gf2FastR5 Cat3Gf2ShortR3 Cat3Gf2ShortR5 Cat3Gf16FastR3 Cat3Gf16FastR5
            Cat3Gf16ShortR3 Cat3Gf16ShortR5 Cat3Gf256FastR3 Cat3Gf256FastR5 Cat3Gf256ShortR3
            Cat3Gf256ShortR5 Cat5Gf2FastR3 Cat5Gf2FastR5 Cat5Gf2ShortR3 Cat5Gf2ShortR5
            Cat5Gf16FastR3 Cat5Gf16FastR5 Cat5Gf16ShortR3 Cat5Gf16ShortR5 Cat5Gf256FastR3
            Cat5Gf256FastR5 Cat5Gf256ShortR3 Cat5Gf256ShortR5);
    }};
    ($function:ident $arguments:tt: v1) => {{
        use aimer::v1 as sets;
        for_each_set!($function $arguments sets: L1Param1 L1Param2 L1Param3 L1Param4 L3Param1
            L3Param2 L3Param3 L3Param4 L5Param1 L5Param2 L5Param3 L5Param4);
    }};
    ($function:ident $arguments:tt: $format:ident) => {{
        use aimer::$format as sets;
        for_each_set!($function $arguments sets: Aimer128f Aimer128s Aimer192f Aimer192s Aimer256f
            Aimer256s);
    }};
    ($function:ident $arguments:tt $module:ident: $($set:ident)+) => {
        $($function::<$module::$set> $arguments;)+
    };
}
