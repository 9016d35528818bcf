//! Works out a formula whose value the case has fixed, by walking its syntax.
//!
//! The compiler gives the same values, and a property test holds the two to that.

use std::cmp::Ordering;

use super::{Comparator, Fault, Filter, Form, Syntax, Word};
use crate::base::{Cause, Error, Result, interrupt, limits};
use crate::geometry::{Cell, Node, Offset, Shape};
use crate::text::{JinjaProgram, List, Operator, Value};

/// The variables of the comprehensions round a term, the innermost last.
pub(super) type Bound<'a> = [(&'a str, Value)];

/// What a formula can see.
pub(super) trait Surroundings {
    /// The board, for adding to a cell.
    fn shape(&self) -> Result<Shape>;

    /// Whether `name` is a query, whose fields and cells are looked up together with it.
    fn is_query(&self, _name: &str) -> bool {
        false
    }

    /// The value of a name, a call, a field of a query or a fact of a tile.
    fn look_up(&mut self, syntax: &Syntax, bound: &Bound) -> Result<Value>;

    /// The cells that pass the test as the variable of this name, if there is a quick way to find them.
    fn sift(&mut self, _: &dyn List, _name: &str, _test: &Syntax, _: &Bound) -> Option<Vec<Node>> {
        None
    }
}

pub(super) fn evaluate(syntax: &Syntax, surroundings: &mut dyn Surroundings) -> Result<Value> {
    Evaluation { surroundings, bound: Vec::new(), work: 0 }.value(syntax)
}

struct Evaluation<'a, 's> {
    surroundings: &'s mut dyn Surroundings,
    bound: Vec<(&'a str, Value)>,
    work: u64,
}

impl<'a> Evaluation<'a, '_> {
    fn value(&mut self, syntax: &'a Syntax) -> Result<Value> {
        self.work += 1;
        self.unlocated_value(syntax).map_err(|error| syntax.mark(error))
    }

    /// The value of a term that has no use for `none`.
    fn present(&mut self, syntax: &'a Syntax) -> Result<Value> {
        match self.value(syntax)? {
            Value::None => Err(syntax.mark(Fault::NoneUsed.error(""))),
            value => Ok(value),
        }
    }

    fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work as u64;
        limits::EVALUATION_WORK.check(self.work)?;
        if work > 1 { interrupt::check() } else { interrupt::check_seldom(self.work) }
    }

    fn variable(&self, syntax: &Syntax) -> Option<&Value> {
        let name = syntax.name()?;
        self.bound.iter().rev().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    fn is_query(&self, syntax: &Syntax) -> bool {
        self.variable(syntax).is_none()
            && syntax.name().is_some_and(|name| self.surroundings.is_query(name))
    }

    fn unlocated_value(&mut self, syntax: &'a Syntax) -> Result<Value> {
        let truth = |holds: bool| Value::whole(u8::from(holds));
        Ok(match &syntax.form {
            Form::None => Value::None,
            Form::Number(number) => number.clone(),
            Form::Text(text) => Value::text(text),
            Form::Name(_) if let Some(value) = self.variable(syntax) => value.clone(),
            Form::Attribute(of, word) if !self.is_query(of) && !word.is_of_board() => {
                attribute(self.present(of)?, word, || self.surroundings.shape())?
            }
            // A record's entry may have the name of a cell's attribute.
            Form::Attribute(of, word)
                if let Some(record @ (Value::Record(_) | Value::Opaque(_))) = self.variable(of) =>
            {
                item(record.clone(), Value::text(&word.text))?
            }
            Form::Index(both) if !self.is_query(&both[0]) => {
                item(self.present(&both[0])?, self.present(&both[1])?)?
            }
            Form::Name(_) | Form::Call(..) | Form::Attribute(..) | Form::Index(_) => {
                self.surroundings.look_up(syntax, &self.bound)?
            }
            Form::List(items) => Value::collect(
                items.iter().map(|item| self.value(item)).collect::<Result<Vec<_>>>()?,
            ),
            Form::Comprehension(variable, parts) => self.comprehension(&variable.text, parts)?,
            Form::Filter(of, filter) => {
                let value = self.present(of)?;
                self.spend(value.items().len())?;
                filtered(value, *filter)?
            }
            Form::Borrowed(borrowed, operands) => {
                let mut values = Vec::new();
                for operand in operands {
                    let value = match self.value(operand) {
                        Err(error)
                            if borrowed.tests_presence && error.is_because(&Cause::BadIndex) =>
                        {
                            Value::undefined()
                        }
                        outcome => outcome?,
                    };
                    self.spend(limits::BORROWED_WORK + value.items().len())?;
                    values.push(value);
                }
                borrowed.program.call(values)?
            }
            Form::IsNone(of) => truth(matches!(self.value(of)?, Value::None)),
            Form::Not(of) => truth(!self.value(of)?.is_true()),
            Form::Arithmetic(operator, both) => {
                let (a, b) = (self.present(&both[0])?, self.present(&both[1])?);
                operator.apply(&a, &b).unwrap_or_else(|| self.calculate(*operator, a, b))?
            }
            Form::Compare(operands, comparators) => {
                let mut left = self.value(&operands[0])?;
                for (operand, &comparator) in operands[1..].iter().zip(comparators) {
                    let right = self.value(operand)?;
                    self.spend(if let Value::List(list) = &right { list.len() } else { 0 })?;
                    if !holds(comparator, &left, &right)? {
                        return Ok(truth(false));
                    }
                    left = right;
                }
                truth(true)
            }
            Form::And(both) | Form::Or(both) => {
                let first = self.value(&both[0])?;
                let is_decided = first.is_true() == matches!(syntax.form, Form::Or(_));
                if is_decided { first } else { self.value(&both[1])? }
            }
            Form::If(parts) => {
                let chosen = if self.value(&parts[0])?.is_true() { &parts[1] } else { &parts[2] };
                self.value(chosen)?
            }
        })
    }

    fn comprehension(&mut self, variable: &'a str, parts: &'a [Syntax; 3]) -> Result<Value> {
        let [list, test, each] = parts;
        let (mut source, mut test) = (self.present(list)?, Some(test));
        if let (Value::List(items), Some(own)) = (&source, test)
            && let Some(shape) = items.board()
            && let Some(kept) = self.surroundings.sift(&**items, variable, own, &self.bound)
        {
            (source, test) = (Value::cells(*shape, kept), None);
            if each.name() == Some(variable) {
                return Ok(source);
            }
        }
        if let Some(text) = source.as_text() {
            source = Value::collect(text.chars().map(|letter| Value::text(&letter.to_string())));
        }
        let items = source.sequence().ok_or_else(|| list.mark(source.expected("a list")))?;
        let mut results = Vec::new();
        for index in 0..items.len() {
            self.spend(1)?;
            self.bound.push((variable, items.get(index)));
            let is_kept =
                test.map_or(Ok(true), |test| self.value(test).map(|value| value.is_true()));
            let result = is_kept.and_then(|is_kept| is_kept.then(|| self.value(each)).transpose());
            self.bound.pop();
            results.extend(result?);
            limits::LISTED_CELLS.check(results.len())?;
        }
        Ok(Value::collect(results))
    }

    /// Arithmetic on anything but two numbers.
    fn calculate(&mut self, operator: Operator, a: Value, b: Value) -> Result<Value> {
        use Operator::{Add, FloorDivide, Multiply, Subtract};
        use Value::{Cell as At, List, Number, Offset as By};
        let each = |a: [i64; 3], b: [i64; 3]| {
            let [layer, row, col] = [0, 1, 2].map(|axis| {
                let part = operator.apply(&Value::whole(a[axis]), &Value::whole(b[axis]));
                part.map_or(Ok(0), |part| part?.integer())
            });
            Ok::<_, Error>([layer?, row?, col?])
        };
        match (&a, operator, &b) {
            (&At { numbers: to, parts }, Subtract, &At { numbers: from, .. }) => {
                let shape = self.surroundings.shape()?;
                let by = shape.offset(cell_of(&shape, from)?, cell_of(&shape, to)?);
                Ok(By { numbers: by.parts(), parts })
            }
            (&At { numbers, parts }, Add | Subtract, by @ (By { .. } | List(_)))
            | (by @ (By { .. } | List(_)), Add, &At { numbers, parts }) => {
                let shape = self.surroundings.shape()?;
                let by = each([0; 3], by.coordinates(shape.lattice)?)?;
                Ok(At { numbers: shifted(&shape, numbers, by)?, parts })
            }
            (&By { parts, .. }, Add | Subtract, By { .. } | List(_))
            | (List(_), Add | Subtract, &By { parts, .. }) => {
                let lattice = self.surroundings.shape()?.lattice;
                Ok(By { numbers: each(a.coordinates(lattice)?, b.coordinates(lattice)?)?, parts })
            }
            (&By { numbers, parts }, Multiply | FloorDivide, times @ Number(_))
            | (times @ Number(_), Multiply, &By { numbers, parts }) => {
                Ok(By { numbers: each(numbers, [times.integer()?; 3])?, parts })
            }
            (List(first), Add, List(second)) => {
                limits::LISTED_CELLS.check(first.len() + second.len())?;
                self.spend(first.len() + second.len())?;
                Ok(Value::collect(first.iter().chain(second.iter())))
            }
            (At { .. } | By { .. }, ..)
            | (.., At { .. } | By { .. })
            | (_, Operator::BitAnd, _) => {
                let sign = operator.sign();
                Err(Error::new(format!("`{sign}` cannot join {} and {}", a.kind(), b.kind())))
            }
            _ => {
                self.spend(limits::BORROWED_WORK)?;
                JinjaProgram::expression(&format!("a0 {} a1", operator.sign()))?.call(vec![a, b])
            }
        }
    }
}

/// The cell with these numbers, which may be off the board, though not so far that sums overflow.
fn cell_of(shape: &Shape, numbers: [i64; 3]) -> Result<Cell> {
    let [layer, row, col] = within_reach(numbers)?.map(|number| number - shape.origin);
    Ok(Cell::cubic(if shape.lattice.parts() == 3 { layer } else { 0 }, row, col))
}

fn within_reach(numbers: [i64; 3]) -> Result<[i64; 3]> {
    let is_far = numbers.iter().any(|number| number.unsigned_abs() >> 61 != 0);
    if is_far { Err(Fault::Overflow.error("")) } else { Ok(numbers) }
}

/// The cell `by` away, brought back across the edges that wrap.
fn shifted(shape: &Shape, numbers: [i64; 3], by: [i64; 3]) -> Result<[i64; 3]> {
    let [layer, row, col] = within_reach(by)?;
    let to = shape.beyond(cell_of(shape, numbers)?, Offset::cubic(layer, row, col));
    Ok([to.layer, to.row, to.col].map(|part| part + shape.origin))
}

fn attribute(of: Value, word: &Word, shape: impl Fn() -> Result<Shape>) -> Result<Value> {
    let name = word.text.as_str();
    match (&of, Word::AXES.iter().position(|axis| *axis == name)) {
        (&Value::Cell { parts: 2, .. }, Some(0)) => Ok(Value::whole(shape()?.origin)),
        (Value::Cell { numbers, .. } | Value::Offset { numbers, .. }, Some(axis)) => {
            Ok(Value::whole(numbers[axis]))
        }
        (Value::List(_), Some(axis)) => Ok(Value::whole(of.coordinates(shape()?.lattice)?[axis])),
        (Value::Opaque(_) | Value::Record(_), _) => item(of, Value::text(name)),
        _ => Err(Error::new(format!("{} has no `.{name}`", of.kind())).at(word.span.clone())),
    }
}

/// `whole[index]`, which counts from the end if it is negative.
fn item(whole: Value, index: Value) -> Result<Value> {
    let Some(items) = whole.sequence() else {
        if !matches!(whole, Value::Opaque(_) | Value::Record(_)) {
            return Err(whole.expected("a list or a string before `[`"));
        }
        return JinjaProgram::expression("a0[a1]")?.call(vec![whole, index]);
    };
    let index = index.integer()?;
    let place = usize::try_from(if index < 0 { index + items.len() as i64 } else { index });
    let place = place.ok().filter(|&place| place < items.len());
    place.map(|place| items.get(place)).ok_or_else(|| Fault::BadIndex.error(""))
}

fn filtered(value: Value, filter: Filter) -> Result<Value> {
    let zero = Value::whole(0);
    let calculate = |operator: Operator, a: &Value, b: &Value| {
        operator.apply(a, b).unwrap_or_else(|| Err(b.expected("a number")))
    };
    let items = || value.sequence().ok_or_else(|| value.expected("a list before this filter"));
    match filter {
        Filter::Abs if value.order(&zero) == Some(Ordering::Less) => {
            calculate(Operator::Subtract, &zero, &value)
        }
        Filter::Abs => calculate(Operator::Add, &zero, &value),
        Filter::InCase(case) => match value.as_text() {
            Some(text) => Ok(Value::text(&case.of_all(text))),
            None => Err(value.expected("a symbol before this filter")),
        },
        Filter::Length if matches!(value, Value::Opaque(_)) => {
            JinjaProgram::expression("a0 | length")?.call(vec![value])
        }
        Filter::Length => Ok(Value::whole(items()?.len())),
        Filter::Any => Ok(Value::whole(u8::from(items()?.iter().any(|item| item.is_true())))),
        Filter::All => Ok(Value::whole(u8::from(items()?.iter().all(|item| item.is_true())))),
        Filter::Sum => {
            items()?.iter().try_fold(zero, |sum, item| calculate(Operator::Add, &sum, &item))
        }
        Filter::Min | Filter::Max => {
            let items = items()?;
            let better = if filter == Filter::Min { Ordering::Less } else { Ordering::Greater };
            let mut all = items.iter();
            let first = all.next().ok_or_else(|| Fault::BadIndex.error(""))?;
            if first.real().is_none() {
                // A template's filter refuses to order a map's numerals as strings.
                let code = if filter == Filter::Min { "a0 | min" } else { "a0 | max" };
                return JinjaProgram::expression(code)?.call(vec![value.clone()]);
            }
            all.try_fold(first, |best, item| {
                Ok(if order(&item, &best)? == better { item } else { best })
            })
        }
    }
}

fn holds(comparator: Comparator, a: &Value, b: &Value) -> Result<bool> {
    Ok(match comparator {
        Comparator::Equal => are_equal(a, b)?,
        Comparator::Unequal => !are_equal(a, b)?,
        Comparator::Less => order(a, b)?.is_lt(),
        Comparator::AtMost => order(a, b)?.is_le(),
        Comparator::Greater => order(a, b)?.is_gt(),
        Comparator::AtLeast => order(a, b)?.is_ge(),
        Comparator::In => is_in(a, b)?,
        Comparator::NotIn => !is_in(a, b)?,
    })
}

/// Numbers are ordered by size, and strings and lists by their first difference.
fn order(a: &Value, b: &Value) -> Result<Ordering> {
    if let Some(order) = a.order(b).or_else(|| Some(a.as_text()?.cmp(b.as_text()?))) {
        return Ok(order);
    }
    if matches!(a, Value::None) || matches!(b, Value::None) {
        return Err(Fault::NoneUsed.error(""));
    }
    let (Some(a), Some(b), None) = (a.sequence(), b.sequence(), a.as_text().or(b.as_text())) else {
        return Err(mismatch(a, b));
    };
    let mut orders = a.iter().zip(b.iter()).map(|(a, b)| order(&a, &b));
    orders.find(|order| !matches!(order, Ok(Ordering::Equal))).unwrap_or(Ok(a.len().cmp(&b.len())))
}

/// `none` equals only itself.
fn are_equal(a: &Value, b: &Value) -> Result<bool> {
    match (a, b) {
        (Value::None, other) | (other, Value::None) => Ok(matches!(other, Value::None)),
        (Value::List(a), Value::List(b)) if a.len() != b.len() => Ok(false),
        (Value::List(a), Value::List(b)) => {
            let mut each = a.iter().zip(b.iter()).map(|(a, b)| are_equal(&a, &b));
            each.find(|same| !matches!(same, Ok(true))).unwrap_or(Ok(true))
        }
        _ => order(a, b).map(Ordering::is_eq),
    }
}

fn is_in(part: &Value, whole: &Value) -> Result<bool> {
    if let Some(whole) = whole.as_text() {
        let part =
            part.as_text().ok_or_else(|| part.expected("a symbol to look for in a string"))?;
        return Ok(whole.contains(part));
    }
    let Some(items) = whole.sequence() else {
        if !matches!(whole, Value::Opaque(_)) {
            return Err(whole.expected("a list or a string after `in`"));
        }
        let operands = vec![part.clone(), whole.clone()];
        return Ok(JinjaProgram::expression("a0 in a1")?.call(operands)?.is_true());
    };
    // A list of both strings and numbers is searched as it stands.
    let mut outcome = None;
    for item in items.iter() {
        match are_equal(part, &item) {
            Ok(true) => return Ok(true),
            Ok(false) => outcome = Some(Ok(false)),
            Err(error) => _ = outcome.get_or_insert(Err(error)),
        }
    }
    outcome.unwrap_or(Ok(false))
}

fn mismatch(a: &Value, b: &Value) -> Error {
    Error::new(format!("cannot compare {} and {}", a.kind(), b.kind()))
        .help("a map's symbols are strings: make one a number with `| int`")
}
