//! A tree in one flat list. Nothing recurses, not even to drop or clone it, so no depth can overflow the
//! stack; and a node takes twelve bytes beside its value, since RenLib spends only two on one.

use std::iter::successors;

/// Names a node of a [`Record`](crate::Record) without borrowing it. It holds while nodes are only added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    pub(crate) const ROOT: NodeId = NodeId(0);
}

/// The root is nobody's child, so a link to it stands for none. Siblings form a ring and their parent
/// holds the last, which puts both ends within one step.
#[derive(Clone, Debug)]
struct Slot<T> {
    value: T,
    parent: NodeId,
    last_child: NodeId,
    next_sibling: NodeId,
}

#[derive(Clone, Debug)]
pub(super) struct FlatTree<T>(Vec<Slot<T>>);

impl<T: Copy + Default> Default for FlatTree<T> {
    fn default() -> FlatTree<T> {
        FlatTree::new(T::default())
    }
}

impl<T: Copy> FlatTree<T> {
    pub(super) fn new(value: T) -> FlatTree<T> {
        let none = NodeId::ROOT;
        FlatTree(vec![Slot { value, parent: none, last_child: none, next_sibling: none }])
    }

    /// The number of nodes, with the root.
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Every node, parents before their children.
    pub(super) fn ids(&self) -> impl Iterator<Item = NodeId> + use<T> {
        (0..self.0.len() as u32).map(NodeId)
    }

    pub(super) fn newest(&self) -> NodeId {
        NodeId(self.0.len() as u32 - 1)
    }

    pub(super) fn value(&self, node: NodeId) -> T {
        self.slot(node).value
    }

    pub(super) fn parent(&self, node: NodeId) -> Option<NodeId> {
        (node != NodeId::ROOT).then(|| self.slot(node).parent)
    }

    pub(super) fn first_child(&self, node: NodeId) -> Option<NodeId> {
        let last = self.slot(node).last_child;
        (last != NodeId::ROOT).then(|| self.slot(last).next_sibling)
    }

    pub(super) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        (self.slot(self.parent(node)?).last_child != node).then(|| self.slot(node).next_sibling)
    }

    pub(super) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    /// Adds a last child.
    pub(super) fn add(&mut self, parent: NodeId, value: T) -> NodeId {
        let added = NodeId(self.0.len() as u32);
        let next_sibling = match std::mem::replace(&mut self.slot_mut(parent).last_child, added) {
            NodeId::ROOT => added,
            last => std::mem::replace(&mut self.slot_mut(last).next_sibling, added),
        };
        self.0.push(Slot { value, parent, last_child: NodeId::ROOT, next_sibling });
        added
    }

    /// Makes a node the first of its siblings. The others keep their order.
    pub(super) fn put_first(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return };
        let order: Vec<NodeId> =
            [node].into_iter().chain(self.children(parent).filter(|&id| id != node)).collect();
        for (place, &sibling) in order.iter().enumerate() {
            self.slot_mut(sibling).next_sibling = order[(place + 1) % order.len()];
        }
        self.slot_mut(parent).last_child = order[order.len() - 1];
    }

    fn slot(&self, node: NodeId) -> &Slot<T> {
        &self.0[node.0 as usize]
    }

    fn slot_mut(&mut self, node: NodeId) -> &mut Slot<T> {
        &mut self.0[node.0 as usize]
    }
}
