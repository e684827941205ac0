//! Strongly connected components, by Kosaraju's two passes.

/// Numbers the groups of nodes that can all get to each other, and counts them.
pub fn components<I: Iterator<Item = usize>>(
    nodes: usize,
    next: impl Fn(usize) -> I,
) -> (Vec<usize>, usize) {
    let (mut finished, mut is_seen) = (Vec::with_capacity(nodes), vec![false; nodes]);
    let mut before = vec![Vec::new(); nodes];
    for root in 0..nodes {
        let mut path = Vec::from_iter(
            (!std::mem::replace(&mut is_seen[root], true)).then(|| (root, next(root))),
        );
        while let Some((node, onward)) = path.last_mut() {
            let Some(to) = onward.next() else {
                finished.extend(path.pop().map(|(node, _)| node));
                continue;
            };
            before[to].push(*node);
            if !std::mem::replace(&mut is_seen[to], true) {
                path.push((to, next(to)));
            }
        }
    }
    let (mut groups, mut count) = (vec![usize::MAX; nodes], 0);
    for root in finished.into_iter().rev() {
        let mut pending = Vec::from_iter((groups[root] == usize::MAX).then_some(root));
        count += pending.len();
        while let Some(node) = pending.pop() {
            if groups[node] == usize::MAX {
                groups[node] = count - 1;
                pending.extend_from_slice(&before[node]);
            }
        }
    }
    (groups, count)
}
