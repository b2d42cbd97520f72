//! The results in a sentence or two and a short table, the answer first.

use super::changes::Change;
use super::overview::Overview;
use super::words::{self, capitalised};
use crate::model::Key;
use crate::study::results::CaseResults;
use crate::study::stored::{Synopsis, TextTable};

/// The terminal lists no more cases than this.
const MOST_CASES: usize = 15;
const MOST_CHANGES: usize = 8;
const CHANGES_NAMED: usize = 3;
const MOST_REASONS: usize = 4;

pub fn new(overview: &Overview) -> Synopsis {
    let outline = &overview.outline;
    let changes = shown_changes(overview);
    let mut sentences = vec![answer_sentence(overview)];
    let mut tables = vec![best_cases(overview)];
    sentences.extend(changes_sentence(overview, &changes));
    if !changes.is_empty() {
        tables.push(changes_table(overview, &changes));
    }
    if leads_with_changes(overview) {
        sentences.reverse();
        tables.reverse();
    }
    Synopsis {
        name: outline.name.clone(),
        folder: outline.folder(),
        title: outline.title.clone(),
        answer: sentences.join(" "),
        reasons: overview.reasons.sentences().into_iter().take(MOST_REASONS).collect(),
        tables,
        legend: overview.legend(),
        warnings: overview.warnings.sentences(),
    }
}

/// Whether the scenario asks about its first lead row, by a headline of its own or by a drop.
fn is_asked(overview: &Overview) -> bool {
    overview.kept.values().any(|case| case.outline.has_own_headline)
        || overview.answer().is_some_and(|answer| overview.game.is_asked_for(&answer.key))
}

/// Whether two cases' intervals for a row have any value in common.
fn overlap(key: &Key, one: &CaseResults, other: &CaseResults) -> bool {
    let interval = |case: &CaseResults| case.get(key)?.1.interval;
    interval(one).zip(interval(other)).is_some_and(|(a, b)| a.low <= b.high && b.low <= a.high)
}

/// The rows that moved against the baseline. With none, those that moved against the first case,
/// if the usual headline cannot tell the cases apart.
pub fn shown_changes(overview: &Overview) -> Vec<&Change> {
    let is_headline_flat = || {
        let Some(answer) = overview.answer() else { return true };
        let ranked = overview.ranked(&answer.key);
        overlap(&answer.key, ranked[0], ranked[ranked.len() - 1])
    };
    if overview.outline.baseline.is_none() && (is_asked(overview) || !is_headline_flat()) {
        return Vec::new();
    }
    overview.changes.beyond_noise().into_iter().take(MOST_CHANGES).collect()
}

/// A comparison is about what moved, unless the scenario asks about something of its own.
pub fn leads_with_changes(overview: &Overview) -> bool {
    !is_asked(overview) && !shown_changes(overview).is_empty()
}

/// The id of the case, or the `key=value`, that changes are measured from.
pub fn changed_from(overview: &Overview) -> String {
    let first = || &overview.kept[&0].outline.id;
    overview.outline.short_id(overview.outline.baseline.as_ref().unwrap_or_else(first))
}

/// The case that all of these changes are in, if there is one.
fn only_case(overview: &Overview, changes: &[&Change]) -> Option<String> {
    let first = &changes.first()?.case_id;
    let is_only = changes.iter().all(|change| change.case_id == *first);
    is_only.then(|| overview.outline.short_id(first))
}

fn changes_sentence(overview: &Overview, changes: &[&Change]) -> Option<String> {
    let from = changed_from(overview);
    if changes.is_empty() {
        let is_compared = overview.outline.baseline.is_some() && overview.outline.case_count > 1;
        return is_compared.then(|| format!("No count differs from {from} beyond its error."));
    }
    // The table says the rest, and the scenario's own question needs the room.
    if is_asked(overview) {
        return None;
    }
    let named = &changes[..changes.len().min(CHANGES_NAMED)];
    let only_case = only_case(overview, named);
    let describe = |change: &&Change| {
        let text = format!("{} {}", overview.game.label(&change.key), change.difference);
        match only_case {
            Some(_) => text,
            None => format!("{text} ({})", overview.outline.short_id(&change.case_id)),
        }
    };
    let list = named.iter().map(describe).collect::<Vec<_>>().join(", ");
    let to = only_case.as_ref().map(|case| format!(" to {case}")).unwrap_or_default();
    Some(format!("What moved most from {from}{to}: {list}."))
}

/// A header, then each change: its row and case, its size, and the value on either side.
pub fn changes_table(overview: &Overview, changes: &[&Change]) -> TextTable {
    let only_case = only_case(overview, changes);
    let corner = match &only_case {
        Some(case) => format!("moved with {case}"),
        None => "moved most".to_owned(),
    };
    let mut rows = vec![vec![corner, "change".to_owned(), "from".to_owned(), "to".to_owned()]];
    for Change { key, case_id, from, to, difference, .. } in changes {
        let mut name = overview.game.label(key);
        if only_case.is_none() {
            name += &format!(" ({})", overview.outline.short_id(case_id));
        }
        rows.push(vec![name, difference.clone(), from.clone(), to.clone()]);
    }
    let remark = format!("Changes are from {}, the surest first.", changed_from(overview));
    TextTable { rows, remark: Some(remark) }
}

fn answer_sentence(overview: &Overview) -> String {
    let Some(answer) = overview.answer() else {
        return "The headline is undefined here: there was nothing to measure it on.".to_owned();
    };
    let key = &answer.key;
    let label = overview.game.label(key);
    let value = |case: &CaseResults| case.get(key).map(words::value).unwrap_or_default();
    let ranked = overview.ranked(key);
    let best = ranked[0];
    let worst = ranked[ranked.len() - 1];
    let count = overview.outline.case_count;
    let companion = companion(overview, key, best).unwrap_or_default();
    if count == 1 {
        return format!("{}: {}{companion}.", capitalised(&label), value(best));
    }
    if answer.cases == count && value(best) == value(worst) {
        let all = if count == 2 { "both".to_owned() } else { format!("all {count}") };
        return format!("In {all} cases, {label}: {}{companion}.", value(best));
    }
    let (best_word, worst_word) = match overview.game.is_lower_better(key) {
        true => ("lowest", "highest"),
        false => ("highest", "lowest"),
    };
    let mut sentence = format!(
        "Across {count} cases, {label}: {best_word} {} with {}{companion}; {worst_word} {} with {}.",
        value(best),
        overview.short_id(best),
        value(worst),
        overview.short_id(worst),
    );
    if is_asked(overview) && ranked.get(1).is_some_and(|second| overlap(key, best, second)) {
        sentence += " The best two are within each other's error.";
    }
    sentence
}

/// The next lead row on the subject that the scenario asks about, such as the wait for a drop.
fn companion(overview: &Overview, key: &Key, case: &CaseResults) -> Option<String> {
    let is_companion = |other: &&Key| {
        *other != key && other.subject == key.subject && overview.game.is_asked_for(other)
    };
    let other = overview.lead.iter().find(is_companion)?;
    Some(format!(" ({}: {})", overview.game.label(other), words::value(case.get(other)?)))
}

/// The kept cases, best first. Those that lack the answer's row come last.
pub fn in_order(overview: &Overview) -> Vec<&CaseResults> {
    let Some(answer) = overview.answer() else { return overview.kept.values().collect() };
    let lacking = overview.kept.values().filter(|case| case.get(&answer.key).is_none());
    overview.ranked(&answer.key).into_iter().chain(lacking).collect()
}

fn best_cases(overview: &Overview) -> TextTable {
    let count = overview.outline.case_count;
    let cases = in_order(overview);
    let rows = cases_table(overview, &cases[..count.min(MOST_CASES)]);
    let remark = (count > MOST_CASES).then(|| {
        let left_out = count - MOST_CASES;
        format!("The best {MOST_CASES} of {count} cases; summary.csv has the {left_out} left out.")
    });
    TextTable { rows, remark }
}

/// A header, then the lead rows of each of these cases. A lone case is laid out downwards.
pub fn cases_table(overview: &Overview, cases: &[&CaseResults]) -> Vec<Vec<String>> {
    if let ([case], 1) = (cases, overview.outline.case_count) {
        return lone_case_table(overview, case);
    }
    let answer = overview.answer().map(|answer| &answer.key);
    let keys = answer.into_iter().chain(overview.lead.iter().filter(|&key| Some(key) != answer));
    let exact = |case: &CaseResults, key: &Key| words::exact(case.get(key)?.0);
    let mut rows = vec![Vec::new(); cases.len() + 1];
    let mut add_column = |heading: &str, cell: &dyn Fn(&CaseResults) -> Option<String>| {
        rows[0].push(heading.to_owned());
        for (row, case) in rows[1..].iter_mut().zip(cases) {
            row.push(cell(case).unwrap_or_default());
        }
    };
    add_column("case", &|case| Some(overview.short_id(case)));
    let mut has_exact_column = false;
    for key in keys {
        add_column(&overview.game.label(key), &|case| case.get(key).map(words::value));
        if !has_exact_column && cases.iter().any(|case| exact(case, key).is_some()) {
            add_column("exact", &|case| exact(case, key));
            has_exact_column = true;
        }
    }
    if overview.assumes.differ() {
        add_column("assumes", &|case| Some(case.outline.context.assumes.clone()));
    }
    rows
}

fn lone_case_table(overview: &Overview, case: &CaseResults) -> Vec<Vec<String>> {
    let mut rows = vec![vec!["figure".to_owned(), "estimate".to_owned(), "exact".to_owned()]];
    for key in &overview.lead {
        if let Some(row) = case.get(key) {
            let exact = words::exact(row.0).unwrap_or_default();
            rows.push(vec![overview.game.label(key), words::value(row), exact]);
        }
    }
    if rows[1..].iter().all(|row| row[2].is_empty()) {
        for row in &mut rows {
            row.pop();
        }
    }
    rows
}
