//! Keeps steps that are under way apart, however their speeds change.

use bevy::platform::collections::HashMap;

use super::{floor::Floor, members::Member};

/// Whoever was entering a node that its last owner has turned back to must turn back too.
pub fn turn_back_followers(members: &mut [Member], seconds: f64) {
    let has_turned = |member: &mut Member| {
        member.journey.way.step.as_mut().is_some_and(|it| std::mem::take(&mut it.has_just_turned))
    };
    let mut turned = Vec::from_iter(
        (0..members.len())
            .filter(|&it| members[it].stride.has_just_turned && has_turned(&mut members[it])),
    );
    if turned.is_empty() {
        return;
    }
    let nodes = |member: &Member| member.ground.grid().body().nodes(member.journey.way.origin());
    let onward =
        members.iter().enumerate().filter(|(_, it)| it.journey.way.origin() != it.journey.way.node);
    let mut entering = HashMap::<_, _>::from_iter(
        onward.flat_map(|(index, it)| nodes(it).map(move |node| (node, index))),
    );
    while let Some(owner) = turned.pop() {
        for follower in nodes(&members[owner]).filter_map(|node| entering.remove(&node)) {
            let member = &mut members[follower];
            member.journey.way.turn_back();
            if has_turned(member) {
                member.journey.halt();
                member.note_stride(seconds);
                turned.push(follower);
            }
        }
    }
}

/// Lets no step get further in this run than the step out of the node that it enters.
pub fn limit_steps(members: &mut [Member], floor: &Floor) {
    let mut pairs = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let leaders = member.stride.seat.to.into_iter().flat_map(|to| floor.in_the_way(index, to));
        pairs.extend(leaders.map(|leader| (leader, index)));
    }
    pairs.sort_unstable();
    let mut pending = Vec::from_iter(pairs.iter().map(|&(leader, _)| leader));
    while let Some(leader) = pending.pop() {
        let (most, first) =
            (members[leader].stride.reach, pairs.partition_point(|it| it.0 < leader));
        for &(_, follower) in pairs[first..].iter().take_while(|it| it.0 == leader) {
            let member = &mut members[follower];
            if let Some((step, limit)) =
                member.journey.way.step.as_mut().zip(most).filter(|_| member.stride.reach > most)
            {
                (step.limit, member.stride.reach) = (limit, most);
                pending.push(follower);
            }
        }
    }
}
