//! Keeps steps that are under way apart, however their speeds change.

use bevy::platform::collections::HashMap;

use super::{floor::Floor, members::Member};

/// Whoever was entering a node that its last owner has turned back to must turn back too.
pub fn turn_back_followers(members: &mut [Member]) {
    let has_turned = |member: &mut Member| {
        member
            .journey
            .way
            .step
            .as_mut()
            .is_some_and(|it| std::mem::take(&mut it.has_just_turned))
    };
    let mut turned = Vec::from_iter((0..members.len()).filter(|&it| has_turned(&mut members[it])));
    if turned.is_empty() {
        return;
    }
    let nodes = |member: &Member| {
        member
            .ground
            .grid()
            .body()
            .nodes(member.journey.way.origin())
    };
    let onward = members
        .iter()
        .enumerate()
        .filter(|(_, it)| it.journey.way.origin() != it.journey.way.node);
    let mut entering = HashMap::<_, _>::from_iter(
        onward.flat_map(|(index, it)| nodes(it).map(move |node| (node, index))),
    );
    while let Some(owner) = turned.pop() {
        for follower in nodes(&members[owner]).filter_map(|node| entering.remove(&node)) {
            let member = &mut members[follower];
            member.journey.way.turn_back();
            if has_turned(member) {
                member.journey.halt();
                turned.push(follower);
            }
        }
    }
}

/// Lets no step get further in `seconds` than the step out of the node that it enters.
pub fn limit_steps(members: &mut [Member], floor: &Floor, seconds: f64) {
    let mut pairs = Vec::new();
    for (index, member) in members.iter_mut().enumerate() {
        let way = &mut member.journey.way;
        let Some(step) = &mut way.step else { continue };
        let whole = step.length(member.is_slowed.then_some(member.ground)) / member.speed;
        step.limit = step.progress
            + if member.is_held {
                0.0
            } else {
                (seconds + way.spare) / whole
            };
        pairs.extend(
            floor
                .in_the_way(index, step.to.node)
                .map(|leader| (leader, index)),
        );
    }
    pairs.sort_unstable();
    let limit = |member: &Member| {
        member
            .journey
            .way
            .step
            .as_ref()
            .map_or(f64::INFINITY, |step| step.limit)
    };
    let mut pending = Vec::from_iter(pairs.iter().map(|&(leader, _)| leader));
    while let Some(leader) = pending.pop() {
        let (most, first) = (
            limit(&members[leader]),
            pairs.partition_point(|it| it.0 < leader),
        );
        for &(_, follower) in pairs[first..].iter().take_while(|it| it.0 == leader) {
            if let Some(step) = members[follower]
                .journey
                .way
                .step
                .as_mut()
                .filter(|step| step.limit > most)
            {
                step.limit = most;
                pending.push(follower);
            }
        }
    }
}
