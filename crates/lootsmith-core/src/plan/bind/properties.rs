//! Binds a row's `properties` and `with`.

use super::Binder;
use crate::dice::Choice;
use crate::model::{Assigned, Assignment, Fault, PropertyValue, Rules};
use crate::plan::properties::{BoundAssignment, BoundValue, PropertyStep, formula_value};
use crate::plan::site::Site;

impl<'a> Binder<'a> {
    pub(super) fn property_step(&mut self, rules: &'a Rules) -> Result<PropertyStep, Box<Fault>> {
        let mut assignments = Vec::with_capacity(rules.properties.len());
        for assignment in &rules.properties {
            let value = self.property_value(assignment)?;
            assignments.push(BoundAssignment {
                origin: assignment.origin,
                property: assignment.property,
                value,
            });
        }
        Ok(PropertyStep { assignments, with: rules.with.as_ref().map(|with| self.row(with)) })
    }

    fn property_value(&mut self, assignment: &Assignment) -> Result<BoundValue, Box<Fault>> {
        let property = assignment.property;
        Ok(match &assignment.value {
            Assigned::Fixed(value) => BoundValue::Fixed(value.clone()),
            &Assigned::Range { min, max } if min == max => {
                BoundValue::Fixed(PropertyValue::whole(self.model.properties[property].kind, min))
            }
            &Assigned::Range { min, max } => {
                BoundValue::Drawn { least: min, choice: Choice::Uniform(max.abs_diff(min) + 1) }
            }
            Assigned::Formula(formula) if formula.effects.draws => {
                BoundValue::Scripted(self.add_site(Site::Property { formula: (**formula).clone(), property }))
            }
            Assigned::Formula(formula) => {
                let value = self.evaluate(formula)?;
                BoundValue::Fixed(formula_value(self.model, property, value, formula.origin)?)
            }
        })
    }
}
