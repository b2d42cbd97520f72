//! Bytes to text, in the encodings that editors and spreadsheets save.

use encoding_rs::{BIG5, Encoding, GB18030, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Origin, Result};

/// Characters of the games' Chinese names and of everyday notes. Reading GBK as Big5, or the other
/// way round, hardly ever yields one.
const FAMILIAR: &str = "丛叢林腐化猩红紅神圣聖雪原沙漠尘塵暴地下牢陨隕石蘑菇墓庙廟天界柱战戰斗鬥药藥水镇鎮静靜向日葵\
    隐隱身渔漁夫盔甲蜡蠟烛燭和平暗影仙灵靈血月食南瓜霜哥布军軍团團队隊海盗盜火星乱亂旧舊肉墙牆白夜晚太空表洞穴狱獄经經典专專家大师師旅行\
    雨晴是否香蕉牛铜螃蟹鹿鱼米羊头小麦柑橘可豆咖啡棉花钻染料皮草膏熏象牙玉理银珍珠盐丝绸糖茶叶烟松露鲸葡萄酒铝煤马铁硝油铀琥珀橄榄龟蜂蜜\
    的一不有在人中上为為个個说說明备備注测測试試农農场場生成速度状狀态態玩世图圖资資源";

/// The text of a file, with `\n` for every kind of line break.
pub fn decode(bytes: &[u8], file: &Origin) -> Result<String> {
    let (encoding, mark_length) = match Encoding::for_bom(bytes) {
        Some(marked) => marked,
        None => (guess(bytes).map_err(|cause| file.error(cause))?, 0),
    };
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    match text.find(|c| c == '\0' || (damaged && c == char::REPLACEMENT_CHARACTER)) {
        Some(at) => {
            let line = file.line(text[..at].matches('\n').count() + 1);
            Err(line.error(format!(
                "this is not {} text; the file is damaged or is not a text file",
                encoding.name()
            )))
        }
        None => Ok(text),
    }
}

fn guess(bytes: &[u8]) -> Result<&'static Encoding, &'static str> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err("this is a workbook or an archive, not text; save the sheet as CSV");
    }
    let zeros =
        |parity: usize| bytes.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if even.abs_diff(odd) * 8 > bytes.len() {
        return Ok(if odd > even { UTF_16LE } else { UTF_16BE });
    }
    let gbk = fit(bytes, GB18030, |lead, trail| {
        matches!((lead, trail), (0xA1..=0xA3 | 0xB0..=0xD7, 0xA1..))
    });
    if let Ok(text) = str::from_utf8(bytes) {
        // A few GBK words, 雪原 among them, are also valid UTF-8 for nonsense.
        let wide = || text.chars().filter(|c| !c.is_ascii());
        let is_gbk = gbk.0 >= 2 && gbk.0 == wide().count() && wide().all(|c| c.len_utf8() == 2);
        return Ok(if is_gbk { GB18030 } else { encoding_rs::UTF_8 });
    }
    let big5 = fit(bytes, BIG5, |lead, _| matches!(lead, 0xA1..=0xC6));
    match gbk.cmp(&big5) {
        std::cmp::Ordering::Greater => Ok(GB18030),
        std::cmp::Ordering::Less => Ok(BIG5),
        std::cmp::Ordering::Equal if gbk == (0, false) => Ok(WINDOWS_1252),
        std::cmp::Ordering::Equal => {
            Err("cannot tell whether this text is GBK or Big5; save it as UTF-8")
        }
    }
}

/// How many characters are familiar in this encoding, and whether nearly all are in its common set.
fn fit(bytes: &[u8], encoding: &'static Encoding, is_common: fn(u8, u8) -> bool) -> (usize, bool) {
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(bytes) else {
        return (0, false);
    };
    let (mut wide, mut common) = (0_usize, 0_usize);
    let mut rest = bytes.iter().copied();
    while let Some(lead) = rest.find(|byte| !byte.is_ascii()) {
        wide += 1;
        common += usize::from(rest.next().is_some_and(|trail| is_common(lead, trail)));
    }
    let familiar = text.chars().filter(|&c| !c.is_ascii() && FAMILIAR.contains(c)).count();
    (if familiar * 8 >= wide { familiar } else { 0 }, common * 10 >= wide * 9)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_legacy_encodings_apart() {
        for (encoding, text) in [
            (GB18030, "id,biome\na,丛林"),
            (BIG5, "id,biome\na,叢林"),
            (GB18030, "雪原"),
            (BIG5, "雪原"),
            (WINDOWS_1252, "café crème, Größe"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0, &Origin::file("test")).unwrap(), text);
        }
    }

    #[test]
    fn reads_utf16_without_a_mark() {
        let bytes: Vec<u8> = "id\r\n丛林 a".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(&bytes, &Origin::file("test")).unwrap(), "id\n丛林 a");
    }
}
