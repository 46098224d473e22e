//! A linear programme in which every variable is at least 0, and every row is a sum with a lowest value.

use std::collections::BTreeMap;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

#[derive(Default)]
pub(super) struct Solver {
    rows: Vec<Row>,
    variables: Vec<Variable>,
}

struct Row {
    least: f64,
    /// The solver gets the row times this. Its tolerances are absolute, so the rows must be of a similar size.
    scale: f64,
    /// By variable.
    factors: BTreeMap<usize, f64>,
}

struct Variable {
    cost: f64,
    most: f64,
    /// The solver counts the variable in units of this size.
    unit: f64,
}

/// The rows cannot all hold, or their numbers are too far apart for the solver.
pub(super) struct Unsolved;

impl Solver {
    pub fn add_row(&mut self, least: f64, scale: f64) -> usize {
        self.rows.push(Row { least, scale, factors: BTreeMap::new() });
        self.rows.len() - 1
    }

    /// `cost` is for one `unit`. `most` is not in units.
    pub fn add_variable(&mut self, cost: f64, most: f64, unit: f64) -> usize {
        self.variables.push(Variable { cost, most, unit });
        self.variables.len() - 1
    }

    /// A variable that adds this much to one row, with a unit that suits that row.
    pub fn add_supply(&mut self, row: usize, amount: f64, cost: f64, most: f64) -> usize {
        let variable = self.add_variable(cost, most, 1.0 / (amount * self.rows[row].scale));
        self.add_term(row, variable, amount);
        variable
    }

    pub fn add_term(&mut self, row: usize, variable: usize, factor: f64) {
        *self.rows[row].factors.entry(variable).or_default() += factor;
    }

    /// About how much work solving takes.
    pub fn steps(&self) -> usize {
        let terms: usize = self.rows.iter().map(|row| row.factors.len()).sum();
        (self.rows.len() + 50) * terms * 3
    }

    /// The value of each variable, at the lowest total cost.
    pub fn solve(&self) -> Result<Vec<f64>, Unsolved> {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let mut handles = Vec::new();
        for variable in &self.variables {
            handles.push(problem.add_var(variable.cost, (0.0, variable.most / variable.unit)));
        }
        for row in &self.rows {
            let mut terms = Vec::new();
            for (&index, factor) in &row.factors {
                terms.push((handles[index], factor * row.scale * self.variables[index].unit));
            }
            problem.add_constraint(terms, ComparisonOp::Ge, row.least * row.scale);
        }
        let solution = problem.solve().map_err(|_| Unsolved)?.into_solution().map_err(|_| Unsolved)?;
        let mut values = Vec::new();
        for (handle, variable) in handles.into_iter().zip(&self.variables) {
            let units = solution.var_value(handle);
            // Anything smaller is left over from rounding.
            values.push(if units > 1e-12 { units * variable.unit } else { 0.0 });
        }
        Ok(values)
    }
}
