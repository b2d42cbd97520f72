//! Little-endian reads that fail rather than pass the end of their section.

/// What is wrong, and at which byte of the file.
pub struct Damage {
    pub at: usize,
    pub cause: String,
}

pub type Read<T> = Result<T, Damage>;

/// A position in one section of a file.
pub struct Cursor<'a> {
    /// The file up to the end of the section.
    bytes: &'a [u8],
    at: usize,
    section: &'static str,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], at: usize, section: &'static str) -> Self {
        Self { bytes, at, section }
    }

    pub fn position(&self) -> usize {
        self.at
    }

    #[cold]
    pub fn damage(&self, cause: impl std::fmt::Display) -> Damage {
        Damage { at: self.at, cause: format!("in the {}, {cause}", self.section) }
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Read<&'a [u8]> {
        let taken = self
            .bytes
            .get(self.at..)
            .and_then(|rest| rest.get(..count))
            .ok_or_else(|| self.damage("the data ends too soon"))?;
        self.at += count;
        Ok(taken)
    }

    #[inline]
    fn array<const N: usize>(&mut self) -> Read<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn skip(&mut self, count: usize) -> Read<()> {
        self.take(count).map(drop)
    }

    #[inline]
    pub fn u8(&mut self) -> Read<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn bool(&mut self) -> Read<bool> {
        self.u8().map(|byte| byte != 0)
    }

    pub fn bools<const N: usize>(&mut self) -> Read<[bool; N]> {
        self.array().map(|bytes: [u8; N]| bytes.map(|byte| byte != 0))
    }

    #[inline]
    pub fn i16(&mut self) -> Read<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn i32(&mut self) -> Read<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn f32(&mut self) -> Read<f32> {
        self.array().map(f32::from_le_bytes)
    }

    pub fn f64(&mut self) -> Read<f64> {
        self.array().map(f64::from_le_bytes)
    }

    fn count(&self, count: i32) -> Read<usize> {
        usize::try_from(count)
            .map_err(|_| self.damage(format_args!("a count is negative ({count})")))
    }

    pub fn short_count(&mut self) -> Read<usize> {
        self.i16().and_then(|count| self.count(count.into()))
    }

    pub fn long_count(&mut self) -> Read<usize> {
        self.i32().and_then(|count| self.count(count))
    }

    /// Its length comes first, seven bits to a byte.
    pub fn string(&mut self) -> Read<String> {
        let mut length = 0;
        for shift in [0, 7, 14] {
            let byte = self.u8()?;
            length |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return self.take(length).map(|bytes| String::from_utf8_lossy(bytes).into_owned());
            }
        }
        Err(self.damage("a text is impossibly long"))
    }

    pub fn expect_end(&self) -> Read<()> {
        if self.at == self.bytes.len() {
            Ok(())
        } else {
            Err(self.damage(format_args!("the data should end at byte {}", self.bytes.len())))
        }
    }
}
