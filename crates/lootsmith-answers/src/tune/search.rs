//! Finds the number at which a figure meets its target. It knows nothing of the figure but the points that it tries.
//!
//! 1. It walks away from the present number in growing steps, until the figure passes the target.
//! 2. It narrows that bracket by false position, on logarithmic scales where it can, since a rare drop's chance is
//!    nearly a power of its number.
//! 3. It rounds the solution to more and more digits, until one is near enough.

use lootsmith_format::editable::{Domain, Notation, Steps};

/// A figure is near enough if it is within this share of the target.
pub const TOLERANCE: f64 = 1e-3;
const PRECISION: f64 = 1e-8;
const ROUNDING: f64 = 1e-12;
/// The walk multiplies and divides the present number by these.
const FACTORS: [f64; 6] = [2.0, 4.0, 16.0, 256.0, 65_536.0, 4_294_967_296.0];
const MOST_NARROWINGS: usize = 150;
const MOST_HALVINGS: usize = 24;
/// Each takes a whole budget.
const MOST_TOO_LARGE: usize = 3;

/// Why a number has no figure.
#[derive(Clone, Debug)]
pub enum Obstacle {
    TooLarge,
    /// The pack has an error with it, or an event can fail. This is the message.
    Fault(String),
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub number: f64,
    pub figure: f64,
}

pub enum Found {
    /// `shortest` is near enough. There is no `solution` if the figure only comes near the target.
    Shortest { shortest: f64, solution: Option<f64> },
    /// The number must be whole, and none is near enough.
    NearestWhole(f64),
}

pub enum Miss {
    /// The figure passes the target between these two, without coming near it.
    Jump(Point, Point),
    /// The target lies between two numbers, but this is in the way.
    Blocked(Obstacle),
    OutOfReach,
}

pub struct Search<'a> {
    figure_at: &'a mut dyn FnMut(f64) -> Result<f64, Obstacle>,
    domain: Domain,
    notation: Notation,
    target: f64,
    /// What the brackets are about. It differs from the target only if that is a limit which no number reaches.
    aim: f64,
    start: Point,
    /// All that were tried.
    points: Vec<Point>,
    obstacles: Vec<(f64, Obstacle)>,
}

/// The figure passes the aim between its ends.
struct Bracket {
    before: Point,
    reached: Point,
}

pub fn is_near_enough(figure: f64, target: f64) -> bool {
    (figure - target).abs() <= TOLERANCE * target
}

impl<'a> Search<'a> {
    pub fn new(
        figure_at: &'a mut dyn FnMut(f64) -> Result<f64, Obstacle>,
        domain: Domain,
        notation: Notation,
        start: Point,
        target: f64,
    ) -> Self {
        Self {
            figure_at,
            domain,
            notation,
            target,
            aim: target,
            start,
            points: vec![start],
            obstacles: Vec::new(),
        }
    }

    pub fn run(&mut self) -> Result<Found, Miss> {
        let mut bracket = self.find_bracket();
        if bracket.is_none() && self.points.iter().any(|point| is_near_enough(point.figure, self.target)) {
            self.aim = self.target * (1.0 + 0.99 * TOLERANCE.copysign(self.start.figure - self.target));
            bracket = self.find_bracket();
        }
        match bracket.map(|bracket| self.narrow(bracket)) {
            None => Err(Miss::OutOfReach),
            Some(Err(obstacle)) => Err(Miss::Blocked(obstacle)),
            Some(Ok(bracket)) if self.is_whole() => Ok(self.choose_whole(&bracket)),
            Some(Ok(bracket)) => self.choose_shortest(&bracket),
        }
    }

    /// The points with the lowest and the highest figure.
    pub fn extremes(&self) -> [Point; 2] {
        let lower = |a: Point, b: &Point| if b.figure < a.figure * (1.0 - ROUNDING) { *b } else { a };
        let higher = |a: Point, b: &Point| if b.figure > a.figure * (1.0 + ROUNDING) { *b } else { a };
        [self.points.iter().fold(self.start, lower), self.points.iter().fold(self.start, higher)]
    }

    /// What kept it from going on beyond the point that is nearest to the target.
    pub fn limit(&self) -> Option<&Obstacle> {
        let best = self.nearest_point().number;
        let is_next = |number: f64| self.points.iter().all(|point| !is_between(point.number, best, number));
        self.obstacles.iter().rev().find(|(number, _)| is_next(*number)).map(|(_, obstacle)| obstacle)
    }

    fn is_whole(&self) -> bool {
        self.domain.steps != Steps::Any
    }

    fn has_reached(&self, point: Point) -> bool {
        (point.figure - self.aim) * (self.start.figure - self.aim).signum() <= ROUNDING * self.aim
    }

    fn distance(&self, point: Point) -> f64 {
        (point.figure - self.aim).abs()
    }

    fn nearest_point(&self) -> Point {
        let nearer = |a: Point, b: &Point| if self.distance(*b) < self.distance(a) { *b } else { a };
        self.points.iter().fold(self.start, nearer)
    }

    fn try_number(&mut self, number: f64) -> Result<Point, Obstacle> {
        if let Some(known) = self.points.iter().find(|point| point.number == number) {
            return Ok(*known);
        }
        if let Some((_, obstacle)) = self.obstacles.iter().find(|(known, _)| *known == number) {
            return Err(obstacle.clone());
        }
        let point = (self.figure_at)(number).map(|figure| Point { number, figure });
        match &point {
            Ok(point) => self.points.push(*point),
            Err(obstacle) => self.obstacles.push((number, obstacle.clone())),
        }
        point
    }

    fn find_bracket(&mut self) -> Option<Bracket> {
        let (mut downwards, upwards): (Vec<_>, Vec<_>) =
            self.stations().into_iter().partition(|number| *number < self.start.number);
        downwards.reverse();
        let first_step = upwards.first().and_then(|number| self.try_number(*number).ok());
        let helps = first_step.is_some_and(|point| {
            self.has_reached(point) || self.distance(point) <= self.distance(self.start)
        });
        let [first, second] = if helps { [upwards, downwards] } else { [downwards, upwards] };
        self.walk(&first).or_else(|| self.walk(&second)).or_else(|| self.climb())
    }

    /// The numbers that a walk tries, in rising order.
    fn stations(&self) -> Vec<f64> {
        let Domain { min, max, .. } = self.domain;
        let size = if self.start.number == 0.0 { 1.0 } else { self.start.number.abs() };
        let mut stations = vec![min, 0.0, max, size, -size];
        for factor in FACTORS {
            stations.extend([size * factor, size / factor, -size * factor, -size / factor]);
        }
        if self.is_whole() {
            stations = stations.into_iter().map(|number| number.round() + 0.0).collect();
        }
        stations.retain(|number| (min..=max).contains(number) && *number != self.start.number);
        stations.sort_by(f64::total_cmp);
        stations.dedup();
        stations
    }

    fn walk(&mut self, stations: &[f64]) -> Option<Bracket> {
        let mut before = self.start;
        for (index, &number) in stations.iter().enumerate() {
            match self.try_number(number) {
                Ok(reached) if self.has_reached(reached) => return Some(Bracket { before, reached }),
                Ok(point) => before = point,
                // A small ramp makes a long chain, but a ramp of 0 makes none.
                Err(Obstacle::TooLarge) if stations[index + 1..].contains(&0.0) => {
                    let reached = self.try_number(0.0).ok().filter(|zero| self.has_reached(*zero))?;
                    return self.approach(before, number).or(Some(Bracket { before, reached }));
                }
                Err(_) => return self.approach(before, number),
            }
        }
        None
    }

    /// Goes as near as it can to a number that has no figure.
    fn approach(&mut self, mut before: Point, mut blocked: f64) -> Option<Bracket> {
        for _ in 0..MOST_HALVINGS {
            let too_large =
                self.obstacles.iter().filter(|(_, obstacle)| matches!(obstacle, Obstacle::TooLarge));
            if too_large.count() >= MOST_TOO_LARGE {
                break;
            }
            let number = self.middle(before.number, blocked)?;
            match self.try_number(number) {
                Ok(reached) if self.has_reached(reached) => return Some(Bracket { before, reached }),
                Ok(point) => before = point,
                Err(_) => blocked = number,
            }
        }
        None
    }

    /// The figure may turn between two stations. This looks on both sides of the best point, nearer and nearer.
    fn climb(&mut self) -> Option<Bracket> {
        for _ in 0..MOST_HALVINGS {
            let before = self.nearest_point();
            let lower = self.points.iter().filter(|point| point.number < before.number);
            let higher = self.points.iter().filter(|point| point.number > before.number);
            let below = *lower.max_by(|a, b| a.number.total_cmp(&b.number))?;
            let above = *higher.min_by(|a, b| a.number.total_cmp(&b.number))?;
            // Two equal points may have the peak between them, but three are on a plateau.
            let is_equal = |point: &&Point| (point.figure - before.figure).abs() <= PRECISION * before.figure;
            if self.points.iter().filter(is_equal).count() >= 3 {
                return None;
            }
            let middles = [below, above].map(|side| self.middle(side.number, before.number));
            for number in middles.into_iter().flatten() {
                if let Some(reached) = self.try_number(number).ok().filter(|point| self.has_reached(*point)) {
                    return Some(Bracket { before, reached });
                }
            }
        }
        None
    }

    /// `None` if the two are as near as can be.
    fn middle(&self, a: f64, b: f64) -> Option<f64> {
        let is_wide = a * b > 0.0 && (a / b).ln().abs() > 1.0;
        self.inner_number(if is_wide { (a * b).sqrt().copysign(a) } else { a.midpoint(b) }, a, b)
    }

    fn inner_number(&self, wanted: f64, a: f64, b: f64) -> Option<f64> {
        let (low, high) = (a.min(b), a.max(b));
        if self.is_whole() {
            return (high - low >= 2.0).then(|| wanted.round().clamp(low + 1.0, high - 1.0));
        }
        (high - low > ROUNDING * 100.0 * a.abs().max(b.abs()) && is_between(wanted, a, b)).then_some(wanted)
    }

    /// With the Illinois rule: an end that stays has its gap halved, so that the next try falls on its side.
    fn narrow(&mut self, mut bracket: Bracket) -> Result<Bracket, Obstacle> {
        let mut pull_of_before = 1.0;
        for round in 0..MOST_NARROWINGS {
            let Bracket { before, reached } = bracket;
            if !self.is_whole() && self.distance(before).min(self.distance(reached)) <= PRECISION * self.aim {
                break;
            }
            // False position crawls where the figure is flat or jumps, so every fourth try halves the bracket.
            let guess = self.false_position(&bracket, pull_of_before).filter(|_| round % 4 != 3);
            let Some(number) = guess.or_else(|| self.middle(before.number, reached.number)) else { break };
            let point = self.try_number(number)?;
            if self.has_reached(point) {
                bracket.reached = point;
                pull_of_before = if pull_of_before <= 1.0 { pull_of_before / 2.0 } else { 1.0 };
            } else {
                bracket.before = point;
                pull_of_before = if pull_of_before >= 1.0 { pull_of_before * 2.0 } else { 1.0 };
            }
        }
        Ok(bracket)
    }

    fn false_position(&self, bracket: &Bracket, pull_of_before: f64) -> Option<f64> {
        let Bracket { before, reached } = *bracket;
        let is_logarithmic =
            [before.number, reached.number, before.figure, reached.figure].iter().all(|value| *value > 0.0);
        let scale = |value: f64| if is_logarithmic { value.ln() } else { value };
        let gap_before = (scale(before.figure) - scale(self.aim)).abs() * pull_of_before;
        let gap_reached = (scale(reached.figure) - scale(self.aim)).abs();
        let share = gap_before / (gap_before + gap_reached);
        let scaled = scale(before.number) + share * (scale(reached.number) - scale(before.number));
        let wanted = if is_logarithmic { scaled.exp() } else { scaled };
        self.inner_number(wanted, before.number, reached.number).filter(|number| number.is_finite())
    }

    /// An item that is meant to drop must not be rounded away.
    fn nearer_end(&self, bracket: &Bracket) -> Point {
        let cost = |point: Point| {
            if point.figure == 0.0 && self.target > 0.0 {
                f64::MAX
            } else {
                (point.figure - self.target).abs()
            }
        };
        if cost(bracket.before) < cost(bracket.reached) { bracket.before } else { bracket.reached }
    }

    fn found(&self, shortest: f64, solution: f64) -> Found {
        Found::Shortest { shortest, solution: (self.aim == self.target).then_some(solution) }
    }

    fn choose_whole(&self, bracket: &Bracket) -> Found {
        let Point { number, figure } = self.nearer_end(bracket);
        if is_near_enough(figure, self.target) {
            self.found(number, number)
        } else {
            Found::NearestWhole(number)
        }
    }

    fn choose_shortest(&mut self, bracket: &Bracket) -> Result<Found, Miss> {
        let Point { number: solution, figure } = self.nearer_end(bracket);
        if !is_near_enough(figure, self.target) {
            return Err(Miss::Jump(bracket.before, bracket.reached));
        }
        for digits in 1..=10 {
            let mut roundings = self.notation.roundings(solution, digits);
            roundings.sort_by(|a, b| (a - solution).abs().total_cmp(&(b - solution).abs()));
            for shortest in roundings {
                if self.may_be_near_enough(shortest, solution)
                    && self.try_number(shortest).is_ok_and(|point| is_near_enough(point.figure, self.target))
                {
                    return Ok(self.found(shortest, solution));
                }
            }
        }
        Ok(self.found(solution, solution))
    }

    /// It is not, if a number on the way to it was too far off.
    fn may_be_near_enough(&self, number: f64, solution: f64) -> bool {
        let mut on_the_way = self.points.iter().filter(|point| is_between(point.number, solution, number));
        (self.domain.min..=self.domain.max).contains(&number)
            && on_the_way.all(|point| is_near_enough(point.figure, self.target))
    }
}

/// Without the ends.
fn is_between(value: f64, a: f64, b: f64) -> bool {
    a.min(b) < value && value < a.max(b)
}
