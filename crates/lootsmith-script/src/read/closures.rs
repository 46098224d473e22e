//! Finds the function that Rhai made of a closure.

use rhai::{Expr, FnPtr, Stmt};

use super::functions::{Function, FunctionTable};
use super::tree::variable_name;

pub(crate) struct Closure<'a> {
    pub function: &'a Function,
    /// The variables around it that it uses.
    pub captured: &'a [Expr],
}

impl<'a> Closure<'a> {
    pub fn read(expression: &'a Expr, functions: &'a FunctionTable) -> Option<Self> {
        let Expr::Stmt(block) = expression else { return Self::new(expression, &[], functions) };
        // Rhai turns a closure that captures variables into a block that shares them, and then binds them with `curry`.
        let [Stmt::Share(_), Stmt::Expr(last)] = block.statements() else { return None };
        let Expr::FnCall(curry, _) = &**last else { return None };
        let (pointer, captured) = curry.args.split_first()?;
        Self::new(pointer, captured, functions)
    }

    pub fn captures(&self, name: &str) -> bool {
        self.captured.iter().any(|captured| variable_name(captured) == Some(name))
    }

    fn new(pointer: &Expr, captured: &'a [Expr], functions: &'a FunctionTable) -> Option<Self> {
        let Expr::DynamicConstant(pointer, _) = pointer else { return None };
        let function = functions.overloads(pointer.read_lock::<FnPtr>()?.fn_name()).next()?;
        Some(Self { function, captured })
    }
}
