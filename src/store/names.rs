//! File names that every system accepts and that cannot lead out of the output folder.

/// Windows takes these for devices, whatever extension follows.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
/// The same, with one digit after them.
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];
/// The output folder has entries of its own by these names.
const TAKEN: [&str; 2] = [".spawnstat", "index.html"];

fn is_device(stem: &str) -> bool {
    let stem = stem.trim_end().to_lowercase();
    let is_one_digit = |rest: &str| rest.chars().count() == 1 && rest.chars().all(char::is_numeric);
    DEVICES.contains(&stem.as_str())
        || NUMBERED_DEVICES.iter().any(|device| stem.strip_prefix(device).is_some_and(is_one_digit))
}

/// One part of a path, with `_` for whatever is unsafe in it. A safe name stays as it is.
pub fn safe_name(name: &str) -> String {
    let is_barred = |c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c);
    // Windows drops the dots and spaces that end a name; this also disarms `.` and `..`.
    let kept = name.trim_end_matches(['.', ' ']);
    let mut safe = kept.replace(is_barred, "_") + &"_".repeat(name.len() - kept.len());
    let stem_end = safe.find('.').unwrap_or(safe.len());
    if is_device(&safe[..stem_end]) {
        safe.insert(stem_end, '_');
    }
    if safe.is_empty() || TAKEN.iter().any(|taken| safe.eq_ignore_ascii_case(taken)) {
        safe.push('_');
    }
    safe
}

/// [`safe_name`] for each part of a path with `/` between its parts.
pub fn safe_path(path: &str) -> String {
    path.split('/').map(safe_name).collect::<Vec<_>>().join("/")
}
