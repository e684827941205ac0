//! When two spellings are one name.

/// A name without its case, separators and plural: names with one key are the same name.
pub(crate) fn key(name: &str) -> String {
    singular(&name.replace(['_', '-', ' '], "").to_lowercase())
}

pub(crate) fn singular(word: &str) -> String {
    const ENDINGS: [(&str, &str); 8] = [
        ("ies", "y"),
        ("sses", "ss"),
        ("shes", "sh"),
        ("ches", "ch"),
        ("xes", "x"),
        ("ss", "ss"),
        ("us", "us"),
        ("s", ""),
    ];
    let replace = |(end, with): &(&str, &str)| Some(format!("{}{with}", word.strip_suffix(end)?));
    ENDINGS.iter().find_map(replace).unwrap_or_else(|| word.to_owned())
}

/// The items that `wanted` names: those that differ in case alone, else those with its [`key`].
pub(crate) fn named<T>(
    items: impl IntoIterator<Item = T>,
    wanted: &str,
    name: impl Fn(&T) -> &str,
) -> Vec<T> {
    let (wanted_key, lowercase) = (key(wanted), wanted.to_lowercase());
    let (close, loose): (Vec<T>, Vec<T>) = items
        .into_iter()
        .filter(|item| key(name(item)) == wanted_key)
        .partition(|item| name(item).to_lowercase() == lowercase);
    if close.is_empty() { loose } else { close }
}

/// Joins names for a message, cutting a long list short.
pub(crate) fn list(names: &[String]) -> String {
    const SHOWN: usize = 24;
    match names.len() {
        0 => "none".to_owned(),
        1..=SHOWN => names.join(", "),
        all => format!("{} and {} more", names[..SHOWN].join(", "), all - SHOWN),
    }
}
