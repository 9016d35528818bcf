//! What templates, expressions and a legend's symbols give in their less common uses.

use crate::Folder;

#[track_caller]
fn printed(board: &str, query: &str, text: &str) -> crate::Ran {
    let config =
        format!("board = {{ {board} }}\nquery = {{ {query} }}\noutput.text = '''{text}'''");
    Folder::new().with("a.toml", config).run("run a.toml")
}

#[test]
fn names_are_found_wherever_jinja_allows_them() {
    let path = "ask = 'path', piece = 'king', from = 'a1', to = 'c3'";
    for (text, expected) in [
        ("{{ cells[1:] | table(sep=',', none='-') }}", "2,2\n1,3\n"),
        ("{% set cost = cost + 1 %}{{ cost }}", "3\n"),
        ("{% raw %}{% set a = b | c %}{% endraw %}", "{% set a = b | c %}\n"),
        ("{{ cost }}\n", "2\n\n"),
    ] {
        assert_eq!(printed("size = 3", path, text).answered(), expected);
    }
}

#[test]
fn a_count_of_routes_is_a_number_or_refuses_to_be_one() {
    let routes = |side: u32, text| {
        printed(
            &format!("size = {side}"),
            &format!("ask = 'routes', piece = 'wazir', from = [1, 1], to = [{side}, {side}]"),
            text,
        )
    };
    assert_eq!(routes(40, "{{ routes * 2 }}").answered(), "54434029738398064031200\n");
    // C(200, 100)
    let digits = "90548514656103281165404177077484163874504589675413336841320";
    assert_eq!(
        routes(101, "{{ routes }} {{ routes | mod(1000) }}").answered(),
        format!("{digits} 320\n")
    );
    for text in ["{{ routes * 2 }}", "{{ routes | int }}"] {
        routes(101, text).ends(2, &["a.toml:3"]);
    }
}

#[test]
fn a_symbol_stands_for_its_own_cells() {
    let board = "map = 'a a b . 12', legend = { a = 'floor', b = 'floor', 1-99.cost = 'symbol' }, place.7 = 'd1'";
    for (on, count) in [("a", "2\n"), ("floor", "3\n"), ("12", "1\n"), ("7", "1\n")] {
        assert_eq!(
            printed(board, &format!("ask = 'safe', on = '{on}'"), "{{ count }}").answered(),
            count,
            "{on}"
        );
    }
}

#[test]
fn computed_decimals_are_exact_where_they_can_be() {
    let (board, query) = (
        "size = [1, 20], fill = 'x', legend.x.cost = '3 * 0.1'",
        "ask = 'distances', piece = 'wazir', from = 'a1', within = '10 / 3'",
    );
    assert_eq!(printed(board, query, "{{ count }} {{ max }}").answered(), "12 3.3\n");
}

fn calculated(text: &str) -> crate::Ran {
    printed("size = 1", "ask = 'safe'", text)
}

#[test]
fn a_decimal_that_is_squared_again_and_again_becomes_a_float() {
    let text = "{% set ns = namespace(x=0.1) %}\
        {% for _ in range(40) %}{% set ns.x = ns.x * ns.x %}{% endfor %}{{ ns.x }}";
    assert_eq!(calculated(text).answered(), "0.0\n");
}

#[test]
fn a_power_of_a_long_whole_number_is_never_rounded() {
    assert_eq!(calculated("{{ (3 * count) ** 50 }}").answered(), "717897987691852588770249\n");
    calculated("{{ ((3 * count) ** 50) ** 2 }}").ends(2, &["overflows 38 digits"]);
}

#[test]
fn a_long_decimal_is_neither_whole_nor_even() {
    let text = "{% set x = count * 1234567890123456 + 0.72 %}\
        {{ x }} {{ [x is number, x is integer, x is even, x is odd] }}";
    assert_eq!(calculated(text).answered(), "1234567890123456.72 [True, False, False, False]\n");
}

#[test]
fn numbers_that_a_template_spells_are_exact() {
    for (formula, exact) in [
        ("0.1 + 0.2 == 0.3", "True"),
        ("1/10 + 2/10 == 3/10", "True"),
        ("100.1 - 100", "0.1"),
        ("-1234567890123456.72", "-1234567890123456.72"),
        ("10**30 * 0.000000001", "1000000000000000000000"),
        ("[[0.5, 2]].0[1] + 1_000", "1002"),
        ("4 / 2", "2.0"),
    ] {
        let printed = calculated(&format!("{{{{ {formula} }}}}"));
        assert_eq!(printed.answered().trim(), exact, "{formula}");
    }
    let halves = "{% macro half(x=1.5) %}{{ x / 2 }}{% endmacro %}{{ half() }} {{ half(x=-3) }}";
    assert_eq!(calculated(halves).answered(), "0.75 -1.5\n");
}

#[test]
fn a_named_number_prints_alike_whatever_else_the_template_has() {
    for text in ["{{ x }}", "{% if x %}{{ x }}{% endif %}"] {
        let config =
            format!("let.x = 5.0\nboard.size = 1\nquery.ask = 'safe'\noutput.text = '{text}'");
        assert_eq!(Folder::new().with("a.toml", config).run("run a.toml").answered(), "5\n");
    }
}

#[test]
fn sums_of_decimals_are_exact_in_any_form() {
    for (sum, exact) in [
        ("0.1 - 0.3", "-0.2"),
        ("[0.2] | sum(start=0.1)", "0.3"),
        ("[{'a': 0.1}, {'a': 0.2}] | sum(attribute='a')", "0.3"),
        ("[{'a': [1, 0.1]}, {'a': [2, 0.2]}] | sum('a.1', 4)", "4.3"),
    ] {
        assert_eq!(calculated(&format!("{{{{ {sum} }}}}")).answered().trim(), exact, "{sum}");
    }
}

#[test]
fn an_enemy_on_another_start_is_not_lifted() {
    let query = "ask = 'moves', piece = 'rook', side = 'white', from = ['a1', 'c1']";
    assert_eq!(
        printed("fen = 'R1r'", query, "{{ cells }} {{ captures }}").answered(),
        "[[1, 2]] [[1, 3]]\n"
    );
}

#[test]
fn an_unfit_strategy_is_refused_even_with_a_blocked_end() {
    let query = "ask = 'path', piece = 'king', to = 'c1', strategy = 'bfs'";
    printed("map = 'S.#x', legend.x.cost = 3", query, "{{ status }}")
        .ends(2, &["bfs does not fit"]);
}

const ANY: (&str, &str) = ("size = 1", "ask = 'safe'");

#[test]
fn the_whole_of_jinja_works() {
    for (text, expected) in [
        (
            "{% for x in [3, 1] %}{{ x }}{% if loop.nextitem is defined %},{% endif %}{% endfor %}",
            "3,1",
        ),
        ("{% if count %}{% set z = 1 %}{% else %}{% set z = 2 %}{% endif %}{{ z }}", "1"),
        ("{{ 'a' ~ ('b' if count < 0) ~ 1.5 ~ [1] }}", "a1.5[1]"),
        ("{{ range(100001) | last }}", "100000"),
        ("{% for x in range(9) %}{% if x > 2 %}{% break %}{% endif %}{{ x }}{% endfor %}", "012"),
        ("{% macro f(n) %}{{ n }}{{ f(n - 1) if n }}{% endmacro %}{{ f(3) }}", "3210"),
        ("{%\traw\t%}{% set a = 1 %}{%\tendraw\t%}", "{% set a = 1 %}"),
        ("{{ cells | table(sep=007) }}", "171"),
        (
            "{% set ns = namespace(l=[0]) %}{% for i in range(3000) %}\
             {% set ns.l = ns.l[1:] + [i, i] %}{% endfor %}{{ ns.l | length }}",
            "3001",
        ),
    ] {
        assert_eq!(printed(ANY.0, ANY.1, text).answered(), format!("{expected}\n"));
    }
}

#[test]
fn counts_of_any_size_compare_as_numbers() {
    let query = |name, side| {
        format!(
            "{{ name = '{name}', ask = 'routes', piece = 'brW', from = [1, 1], to = [{side}, {side}] }}"
        )
    };
    // C(158, 79) is 2.3e46, and C(178, 89) is 2.3e52.
    let config = format!(
        "board.size = 90\nquery = [{}, {}]\noutput.text = '''{{{{ [a.routes < b.routes, a.routes > 7, \
         a.routes is even, a.routes is odd, a.routes is divisibleby(79), a.routes is number, \
         [a.routes, b.routes] | max == b.routes] }}}}'''",
        query("a", 80),
        query("b", 90)
    );
    let printed = Folder::new().with("a.toml", config).run("run a.toml").answered();
    assert_eq!(printed, "[True, True, True, False, False, True, True]\n");
}

#[test]
fn a_null_that_is_printed_joined_or_taken_for_a_number_is_an_error() {
    let run = |text: &str| printed("map = 'S#G'", "ask = 'path', piece = 'king'", text);
    run("{{ 'YES' if cost <= 3 else 'NO' }}").ends(2, &["taken for a number", "add `else"]);
    for code in [
        "cost",
        "[cost]",
        "0 < cost < 3",
        "[cost, 1] | max",
        "[1, cost] | sum",
        "cost | int",
        "cost | float",
        "cost is odd",
        "'=' ~ cost",
        "cost | string",
        "'%s' | format(cost)",
        "cost | upper",
        "[cost] | map('string') | join",
        "[cost] | map('int') | first",
        "[[cost], [1]] | min | length",
        "[cost] | select('lt', 3) | list | length",
        "cost | mod(7)",
    ] {
        assert_eq!(run(&format!("{{{{ {code} }}}}")).ends(2, &["a null"]).out, "", "{code}");
    }
    for (code, value) in [
        ("-1 if cost is none else cost", "-1"),
        ("cost == 3", "False"),
        ("cost | int(-1)", "-1"),
        ("cost or 'no'", "no"),
        ("[cost, 2] | reject('none') | max", "2"),
        ("[[cost, 2]] | table", "-1 2"),
    ] {
        assert_eq!(run(&format!("{{{{ {code} }}}}")).quietly().answered().trim(), value);
    }
    for text in ["{{ grid[0][2] < 5 }}", "{{ grid }}", "{{ grid[0] | join }}"] {
        printed("map = 'S#.'", "ask = 'distances', piece = 'king'", text).ends(2, &["is none"]);
    }
}

#[test]
fn a_symbol_is_never_taken_for_a_number() {
    let run = |code: &str| {
        let config = format!(
            "input.read = 'map:tokens'\nboard.legend = 'numbers'\nquery.ask = 'safe'\n\
             output.text = \"{{% set a, b = map[0] %}}{{{{ {code} }}}}\""
        );
        Folder::new().with("a.toml", config).with("a.in", "9 10\n").run("solve a.toml a.in")
    };
    for code in [
        "a == 9",
        "9 != a",
        "a > 100",
        "0 < a < 100",
        "a < b",
        "a + b",
        "a * 2",
        "2 * a",
        "a is odd",
        "b is divisibleby 5",
        "map[0] | select('even') | list",
        "a + (b if count else 1)",
        "map[0] | max",
        "map[0] | sort | first",
        "9 in map[0]",
        "a in [9]",
        "map[0] | select('eq', 9) | list",
    ] {
        run(code).ends(2, &["is a string", "| int"]);
    }
    for (code, value) in [
        ("a == '9'", "True"),
        ("a | int + b | int", "19"),
        ("a ~ b", "910"),
        ("map[0] | map('int') | max", "10"),
        ("'0' * 2 + a", "009"),
        ("a in [1, '9']", "True"),
    ] {
        assert_eq!(run(code).quietly().answered().trim(), value);
    }
}

#[test]
fn an_index_out_of_range_passes_for_nothing() {
    let run = |code: &str| {
        let query = "ask = 'distances', piece = 'wazir', from = [1, 1]";
        printed("size = [1, 2]", query, &format!("{{{{ {code} }}}}"))
    };
    for code in ["grid[0][9] is none", "[grid[0][9], 1] | max", "grid | map(attribute=7) | list"] {
        run(code).ends(2, &["out of range"]);
    }
    run("grid[0][9] is none or grid[3] is defined").ends(2, &["undefined"]);
    for code in ["grid[0][9] | default(5)", "grid | map(attribute=7, default=5) | first"] {
        assert_eq!(run(code).answered(), "5\n");
    }
}

#[test]
fn a_runaway_template_meets_a_limit() {
    let repeated = |body: &str| {
        format!(
            "{{% set ns = namespace(l=[]) %}}{{% set ns.t = namespace() %}}{{% set head = ns.t %}}\
                 {{% for i in range(100000) %}}{body}{{% endfor %}}{{{{ ns.l }}}}{{{{ head }}}}"
        )
    };
    let (nesting, text) = ("levels of nesting", "bytes of text");
    for (template, limit) in [
        (repeated("{% set ns.l = ns %}"), nesting),
        (repeated("{% set ns.l = [0, 0, 0, 0, 0, 0, 0, 0, ns] %}"), nesting),
        (repeated("{% set ns.l = [0, 0, 0, 0, 0, 0, 0, 0, ns.l] %}"), nesting),
        (repeated("{% set ns.l = dict(k=ns.l) %}"), nesting),
        (repeated("{% set ns.l = (ns.l + [1]) | batch(9) %}"), nesting),
        (
            repeated("{% set t = ns.t %}{% set t.next = namespace() %}{% set ns.t = t.next %}"),
            nesting,
        ),
        (repeated("{% set ns.l = ns.l + ['x' * 10**6 ~ i] %}"), text),
        (repeated("{% set ns.l = ns.l ~ ns.l %}"), text),
        (format!("{{% set s %}}{}{{% endset %}}", repeated("{{ 'x' * 100000 }}")), text),
        (format!("{{% set s %}}{}{{% endset %}}", repeated(&"x".repeat(10_000))), text),
        ("{{ (['x' * 10**8] * 1000) | join }}".into(), text),
        ("{{ range(1000) | join('x' * 10**7) }}".into(), text),
        ("{{ ('x' * 10**5) | replace('x', 'y' * 10**5) }}".into(), text),
        ("{{ '%3000000000d' | format(1) }}".into(), text),
        ((0..8).map(|at| format!("{{% set a{at} = range(16000000) | list %}}")).collect(), "holds"),
        ((0..30).map(|at| format!("{{% set a{at} = 'x' * 10**8 %}}")).collect(), "limit"),
        ("{{ range(10**9) | list }}".into(), "items in a list"),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}".into(), "recursion"),
    ] {
        let config =
            format!("board.size = 1\nquery.ask = 'safe'\noutput.text = \"\"\"{template}\"\"\"");
        Folder::new().with("a.toml", config).run_capped("run a.toml").ends(3, &[limit]);
    }
}
