use super::board::{Board, FOOT, NOWHERE, Node};
use super::dead_ends::DeadEnds;
use super::dealing::{Columns, Landing};
use super::facts::*;
use crate::games::crawly::bits::{bit, each, has, lowest};
use crate::search::{Limit, Meter};

pub(super) enum End { Won, Stopped(Limit) }

pub(super) enum Step { Jump(Pattern), Needs(Pattern) }

pub(super) struct Search<'a> {
    pub board: Board,
    pub dead_ends: DeadEnds,
    pub landing: Landing,
    pub line: Vec<Fact>,
    pub time: [u8; 64],
    pub meter: Meter<'a>,
    pub opt: u64,
    pub focus: u64,
}

impl Search<'_> {
    pub fn lose(&mut self, node: Node, new: u64) -> Result<Pattern, End> {
        if self.board.goal & !node.facts == 0 { return Err(End::Won); }
        if self.opt & 512 == 0 && let Some(p) = self.dead_ends.matching(node.facts, new, self.landing) { return Ok(p); }
        self.meter.tick().map_err(End::Stopped)?;
        let found = match self.choice(node) {
            Some(first) => self.close(node, first)?,
            None => if self.opt & 128 != 0 { let left = self.board.goal & !node.facts & !self.board.kings; let f = left & self.focus; self.close(node, lowest(if f != 0 && self.opt & 256 != 0 {f} else {left}))? } else { Step::Needs(self.deadlock(node)) },
        };
        match found {
            Step::Jump(p) => Ok(p),
            Step::Needs(mut p) => {
                p.done &= !self.board.given;
                debug_assert!(p.matches(node.facts));
                self.focus = p.undone;
                if let Some(w) = each(p.done).max_by_key(|&f| self.time[f as usize]) {
                    let w = if self.time[w as usize] == self.time[DEALT as usize] && has(node.facts, DEALT) { DEALT } else { w };
                    self.dead_ends.add(p, self.landing, w);
                }
                Ok(p)
            }
        }
    }

    fn choice(&self, node: Node) -> Option<Fact> {
        let b = &self.board;
        if let Some(s) = b.whole_suit(node) { return Some(s); }
        if self.opt & 1 != 0 && !has(node.facts, DEALT) { return Some(DEALT); }
        let wanted = b.wanted(node);
        if self.opt & 8 != 0 && let Some(c) = each(wanted & self.focus).find(|&c| b.knot(node.facts, c).is_none()) { return Some(c); }
        if let Some(c) = each(wanted).find(|&c| b.knot(node.facts, c).is_none()) { return Some(c); }
        if self.opt & 16 != 0 && !has(node.facts, DEALT) { return Some(DEALT); }
        if node.spaces > 0 && let Some(k) = each(b.kings & !node.facts & !node.hidden).find(|&k| b.under(k) != FOOT) { return Some(k); }
        (!has(node.facts, DEALT)).then_some(DEALT)
    }

    fn age(&self, p: Pattern) -> (bool, u8, u32) {
        (self.opt & 32 != 0 && p.done & ALL_LANDED != 0, each(p.done & !self.board.given).map(|f| self.time[f as usize]).max().unwrap_or(0), p.undone.count_ones())
    }

    fn deadlock(&mut self, node: Node) -> Pattern {
        let left = self.board.goal & !node.facts;
        let mut why = [Pattern::default(); 64];
        for f in each(left) {
            // base king shifts are possible but pointless
            why[f as usize] = self.board.obstacle(node, f, 0).unwrap_or(Pattern::undone(bit(0) as u8 * 0 + gone(f)));
            if has(self.board.kings, f) { why[f as usize].undone |= bit(gone(f)); }
        }
        let mut best: Option<Pattern> = None;
        for f in each(left) {
            let (mut p, mut seen) = (why[f as usize], 0);
            while p.undone & !seen != 0 { let g = lowest(p.undone & !seen); seen |= bit(g); p |= why[g as usize]; }
            if best.is_none_or(|b| self.age(p) < self.age(b)) { best = Some(p); }
        }
        best.unwrap()
    }

    fn close(&mut self, node: Node, first: Fact) -> Result<Step, End> {
        let mut groups = [(0u64, Pattern::default()); 58];
        let (mut depth, mut seen, mut act) = (0, 0u64, first);
        loop {
            seen |= bit(act);
            let mut why = match self.board.obstacle(node, act, seen) {
                Some(p) => p,
                None => match if act == DEALT { self.deal(node)? } else { self.act(node, act)? } {
                    Step::Jump(p) => return Ok(Step::Jump(p)),
                    Step::Needs(p) => p,
                },
            };
            if has(self.board.kings, act) { why.undone |= bit(gone(act)); }
            let mut members = bit(act);
            while why.undone & seen & !members != 0 {
                depth -= 1;
                members |= groups[depth].0;
                why |= groups[depth].1;
            }
            let open = why.undone & !members;
            if open == 0 { return Ok(Step::Needs(why)); }
            groups[depth] = (members, why);
            depth += 1;
            act = if self.opt & 64 != 0 && has(open, DEALT) { DEALT } else { lowest(open) };
        }
    }

    fn act(&mut self, node: Node, act: Fact) -> Result<Step, End> {
        let next = self.board.after(node, act);
        let new = next.facts & !node.facts;
        self.line.push(act);
        for f in each(new) { self.time[f as usize] = self.line.len() as u8; }
        let p = self.lose(next, new)?;
        self.line.pop();
        Ok(if p.done & new == 0 { Step::Jump(p) } else { Step::Needs(Pattern { done: p.done & !new, ..p }) })
    }

    fn land(&mut self, node: Node, landing: Landing) -> Result<Pattern, End> {
        let next = self.board.deal(node, landing);
        let new = next.facts & !node.facts;
        self.landing = landing;
        self.line.push(DEALT);
        for f in each(new) { self.time[f as usize] = self.line.len() as u8; }
        let mut p = self.lose(next, new & !ALL_LANDED)?;
        self.line.pop();
        self.board.undeal();
        p = self.board.blame_landings(p);
        Ok(p)
    }

    pub fn try_land(&mut self, node: Node, landing: Landing) -> Result<Option<Pattern>, End> {
        let len = self.line.len();
        match self.land(node, landing) {
            Ok(p) => Ok(Some(p)),
            Err(End::Won) => { self.line.truncate(len); self.board.undeal(); Ok(None) }
            Err(e) => Err(e),
        }
    }

    fn deal(&mut self, node: Node) -> Result<Step, End> {
        let columns = Columns::new(&self.board, node);
        let mut all = Columns::same_choice(&self.board, node);
        for landing in columns.landings(&self.board) {
            let before = self.dead_ends.len();
            let mut p = self.land(node, landing)?;
            if self.opt & 2 != 0 && p.done & ALL_LANDED != 0 && self.dead_ends.len() > before {
                if let Some(q) = self.try_land(node, [NOWHERE; 8])? { p = q; }
            }
            if self.opt & 4 != 0 && self.dead_ends.len() > before {
                for i in each(p.done >> FIRST_LANDED) {
                    if !has(p.done, FIRST_LANDED + i) { continue; }
                    let mut l = [NOWHERE; 8];
                    for j in each(p.done >> FIRST_LANDED) { if j != i { l[j as usize] = landing[j as usize]; } }
                    if let Some(q) = self.try_land(node, l)? { p = q; }
                }
            }
            if p.done & ALL_LANDED == 0 { return Ok(Step::Jump(p)); }
            let before = self.board.before_deal(node, landing, p);
            if !columns.order_matters_to(p) { return Ok(Step::Needs(before)); }
            all |= before;
        }
        Ok(Step::Needs(all))
    }
}
