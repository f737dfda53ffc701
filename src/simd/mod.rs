//! All the `unsafe` code of the crate, behind safe functions: vector instructions, and a few services of the system.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(feature = "tools")]
mod floats;
mod lanes;
mod memory;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(all(unix, feature = "tools"))]
mod signal;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod vector128;

#[cfg(feature = "tools")]
pub use floats::{Eight, FloatLanes, Floats};
pub use lanes::*;
pub use memory::{prefetch, zeroed_words};
pub use portable::Portable;
#[cfg(all(unix, feature = "tools"))]
pub use signal::is_hang_up_ignored;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
pub use vector128::Vector128;

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    /// Where vectors are certain, only `--portable` and the tests need this second copy of the network's code.
    #[cfg(any(test, feature = "tools", not(any(target_arch = "aarch64", target_feature = "simd128"))))]
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    /// NEON, or WebAssembly's SIMD128.
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    Vector128,
}

impl Isa {
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    pub fn best() -> Isa {
        Isa::Vector128
    }

    #[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
    pub fn best() -> Isa {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Isa::Avx2(avx2);
        }
        Isa::Portable
    }
}

/// Compiles `$body` once for each instruction set, and runs the one for `$isa` with its [`Lanes`].
/// Only code that is inlined into the body gains, hence the `#[inline(always)]` on what it calls.
macro_rules! dispatch {
    ($isa:expr, |$lanes:pat_param| $body:expr) => {
        match $isa {
            #[cfg(any(
                test,
                feature = "tools",
                not(any(target_arch = "aarch64", target_feature = "simd128"))
            ))]
            $crate::simd::Isa::Portable => {
                let $lanes = $crate::simd::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Isa::Avx2(avx2) => avx2.enable(
                #[inline(always)]
                || {
                    let $lanes = avx2;
                    $body
                },
            ),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            $crate::simd::Isa::Vector128 => {
                let $lanes = $crate::simd::Vector128;
                $body
            }
        }
    };
}
pub(crate) use dispatch;
