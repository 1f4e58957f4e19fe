//! A player's equity by the class of their hand: the made hands, and then the draws.

use super::narrow_list;
use crate::engine::Estimate;
use crate::poker::equity::parts::PartSubject;
use crate::poker::{HandClass, HandEquity};
use crate::report::poker::categories::in_percent;
use crate::report::poker::hits::explain_classes;
use crate::report::{Chart, Report};

pub(super) fn add(report: &mut Report, player: usize, classes: &[HandEquity]) {
    let is_a_draw =
        |class: &&HandEquity| HandClass::DRAWS.map(PartSubject::Class).contains(&class.subject);
    let (draws, made): (Vec<_>, Vec<_>) = classes.iter().partition(is_a_draw);
    report.show(narrow_list(&format!("Player {player}'s made hands"), "class", &made));
    report.show(narrow_list(&format!("Player {player}'s draws"), "class", &draws));
    explain_classes(report);

    let bars = |figure: fn(&HandEquity) -> Estimate| {
        let bar = |class: &HandEquity| (class.hand.replace('_', " "), in_percent(figure(class)));
        Vec::from_iter(classes.iter().map(bar))
    };
    let [shares, equities] = [bars(|class| class.share), bars(|class| class.equity)];
    report.plot(move || {
        let [holds, wins] = ["made hands, and then draws", "equity with each"]
            .map(|what| format!("Player {player}'s {what}"));
        [
            Chart::bars("classes", &holds, shares.clone()).axes("share of the deals (%)", ""),
            Chart::bars("class-equities", &wins, equities.clone()).axes("equity (%)", ""),
        ]
    });
}
