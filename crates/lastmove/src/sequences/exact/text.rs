//! Decimal digits.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::limbs::{Limbs, Radix};
use crate::sequences::convolution::{Convolution, LANES, length_for, primes_for};
use crate::{Budget, Progress, Stopped, Unit, parallel};

/// The bits up to which the big-integer library converts faster.
const SMALL: usize = 1 << 15;

/// The largest radix that two primes serve at every usual size.
const RADIX: Radix = Radix { base: 10, digits: 11 };

/// The bytes in a piece that is converted directly: just under a power of two of limbs.
const PIECE: usize = 284;

/// The vectors that one thread writes out at a time.
const STRETCH: usize = 1 << 13;

/// The decimal digits of `value`, in O(b·log² b) for `b` bits.
///
/// ```
/// # use lastmove::{Budget, IBig, sequences::decimal};
/// let nines = decimal(&(IBig::from(10).pow(50_000) - 1), &Budget::default());
/// assert_eq!(nines, Ok("9".repeat(50_000)));
/// ```
pub fn decimal(value: &IBig, budget: &Budget) -> Result<String, Stopped> {
    if value.bit_len() <= SMALL {
        return Ok(value.to_string());
    }
    let piece = |bytes| Limbs::new(&(UBig::from_le_bytes(bytes) * value.sign()), RADIX);
    let mut pieces: Vec<_> = value.unsigned_abs().to_le_bytes().chunks(PIECE).map(piece).collect();
    let mut weight = Limbs::new(&(IBig::ONE << (8 * PIECE)), RADIX);
    let mut convolution =
        Convolution::new(length_for(pieces.len() * weight.vectors.len() * LANES), budget);
    let (mut joined, total) = (0, (pieces.len() + pieces.len().ilog2() as usize) as u64);
    // Neighbours join as `high·weight + low`, and the weight is squared for the next round.
    while pieces.len() > 1 {
        let vectors = 2 * weight.vectors.len();
        let primes =
            primes_for(&RADIX.bound((vectors * LANES / 2) as u64)).expect("it is below 2^140");
        convolution.prepare(primes, 2, length_for(vectors * LANES))?;
        convolution.forward(1..2, &|_, _, buffer| buffer.extend(&weight.vectors))?;
        let mut times_weight = |number: &mut Limbs| {
            convolution.report(Progress::new(Unit::Steps, joined).of(total))?;
            joined += 1;
            convolution.forward(0..1, &|_, _, buffer| buffer.extend(&number.vectors))?;
            convolution.multiply()?;
            number.recover(&convolution, 0, vectors);
            Ok(convolution.level)
        };
        let mut rest = std::mem::take(&mut pieces).into_iter();
        while let Some(mut low) = rest.next() {
            if let Some(mut high) = rest.next() {
                low.multiply_add(times_weight(&mut high)?, 1, &high.vectors);
            }
            pieces.push(low);
        }
        if pieces.len() > 1 {
            times_weight(&mut weight)?;
        }
    }
    drop(convolution);
    Ok(to_decimal(&pieces[0]))
}

/// The digits of a number in a decimal radix, in linear time.
pub(super) fn to_decimal(number: &Limbs) -> String {
    let width = number.radix.digits;
    // The byte in front is room for a sign, or the only digit of zero.
    let mut text = vec![0; 1 + number.vectors.len() * LANES * width];
    text[0] = b'0';
    let stretches = text[1..].rchunks_mut(STRETCH * LANES * width).enumerate();
    parallel::for_each(stretches, |(at, stretch)| {
        let ends = (1..=stretch.len()).rev().step_by(width);
        for (end, limb) in ends.zip(number.magnitude(at * STRETCH)) {
            let [high, low] = [limb / 100_000_000, limb % 100_000_000].map(eight_digits);
            let sixteen = (u128::from(low) << 64 | u128::from(high)).to_le_bytes();
            // A copy of fixed size is far quicker, and the next limb overwrites the extra zeros.
            match stretch[..end].last_chunk_mut() {
                Some(room) => *room = sixteen,
                None => stretch[..end].copy_from_slice(&sixteen[16 - end..]),
            }
        }
    });
    let mut first = text.iter().position(|&digit| digit != b'0').unwrap_or(0);
    if number.sign() < 0 {
        first -= 1;
        text[first] = b'-';
    }
    text.drain(..first);
    String::from_utf8(text).expect("digits are ASCII")
}

/// The ASCII digits of `value < 10^8`, the first in the lowest byte. Each line halves every field
/// of the word at once, dividing by multiplication.
#[inline]
fn eight_digits(value: u64) -> u64 {
    let fours = (value / 10_000) | (value % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8 | u64::from_le_bytes([b'0'; 8])
}
