#!/usr/bin/env bash

# report.json: a finding that fails, one that is expected, a match, a kernel that does not build and a skipped one.
# The first is called $1, and prints $2 when it is optimised.
mixed_report() {
  program "$1" "puts(OPT ? \"$2\" : \"plain\"); /* $2 */"
  program ending.c "if (OPT) fputs(\"$2\", stderr); return OPT; // wrongcode: expect unspecified"
  sed -i 's| // wrongcode|\n// wrongcode|' ending.c
  program good.c 'puts("same");'
  program broken.c 'no C'
  program other.c '// wrongcode: targets riscv64'
  one 1 "$1" ending.c good.c broken.c other.c
}

hostile_name='a]]>&"<img src=x>|`,: %0A.c'
hostile_text='::error::x </script><script>document.title=1</script> ##[error]y \x01\xff ``` {0}'

# in_browser PAGE SCRIPT: runs the script in the page, and leaves what it returns in seen.json.
in_browser() {
  local sandbox=()
  [ "$(id -u)" != 0 ] || sandbox=(--no-sandbox)
  { cat "$1" && echo "<script>document.body.textContent = 'SEEN' + encodeURIComponent(JSON.stringify((() => { $2 })()))</script>"; } >driven.html
  chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync \
    --disable-component-update --user-data-dir="$PWD/profile" "${sandbox[@]}" --dump-dom "file://$PWD/driven.html" 2>/dev/null |
    sed -n 's/.*>SEEN\([^<]*\).*/\1/p' | { read -r text && printf '%b' "${text//%/\\x}"; } >seen.json
}

test_junit_has_a_case_for_each_cell_and_junitparser_reads_it() {
  mixed_report "$hostile_name" "$hostile_text"
  exits 0 report report.json --format JUnit -o junit.xml
  /usr/bin/python3 -m junitparser merge junit.xml read.xml
  xmllint --xpath 'concat(count(//testcase), count(//failure), count(//error), count(//skipped))' read.xml | grep -qx 6121
  [ "$(xmllint --xpath 'string(//testcase[failure]/@classname)' read.xml)" = "$hostile_name" ]
  xmllint --xpath 'string(//failure)' read.xml | grep -qF '</script>'
  ! grep -E '^\s*::|##\[' junit.xml || fail "a log would obey it"
  runs 2 other.c --cc gcc-12 --flags=-O2
  exits 0 report report.json --format junit
  says 'name="the run did its job"><error'
}

test_sarif_names_places_and_keeps_fingerprints() {
  mixed_report "$hostile_name" "$hostile_text"
  exits 0 report report.json --format sarif -o log.sarif
  holds '.version == "2.1.0" and [.runs[0].results[] | .level, (.suppressions | length)] == ["error", 0, "note", 1]' log.sarif
  holds '.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri | test("^a%5D%5D%3E[-A-Za-z0-9%.]*$")' log.sarif
  holds '.runs[0].results[0].partialFingerprints | has("primaryLocationLineHash")' log.sarif
  holds ".runs[0].results[0].partialFingerprints[] == $(jq '.findings[0].id' report.json)" log.sarif
  holds '.runs[0].invocations[0] | (.executionSuccessful | not) and [.toolExecutionNotifications[].level][:2] == ["error", "warning"]' log.sarif
}

test_only_wrongcode_speaks_to_github() {
  mixed_report "$hostile_name" "$hostile_text"
  ! grep -aE '^\s*::|##\[' "${out:?}" || fail "a log would obey the terminal report"
  exits 0 report report.json --format github
  [ "$(cut -d' ' -f1 "$out" | xargs)" = '::error ::error ::warning ::notice' ]
  says '::error file=a]]>&"<img src=x>|`%2C%3A %250A.c,line=1,title='
  jq '.findings |= [limit(12; repeat(.[0]))]' report.json >many.json
  exits 0 report many.json --format github
  [ "$(grep -c ^::error "$out")" = 10 ]
  says 'and 4 more'
}

test_markdown_renders_a_kernels_text_as_text() {
  mixed_report "$hostile_name" "$hostile_text"
  exits 0 report report.json --format markdown -o summary.md
  cmark-gfm --unsafe -e table summary.md >summary.html
  [ "$(grep -o '<[a-z0-9]*' summary.html | sort -u | xargs)" = '< <code <h2 <h3 <li <p <pre <strong <table <tbody <td <th <thead <tr <ul' ]
  [ "$(grep -c '<td' summary.html)" = 8 ]
  grep -qF 'a]]&gt;&amp;&quot;&lt;img src=x&gt;|`,: %0A.c' summary.html
  ! grep -E '^\s*::|##\[' summary.md || fail "a log would obey it"
}

test_the_page_shows_filters_and_keeps_text_as_text() {
  mixed_report "$hostile_name" "$hostile_text"
  exits 0 report report.json --format html -o page.html
  in_browser page.html '
    const all = selector => [...document.querySelectorAll(selector)], texts = selector => all(selector).map(one => one.textContent);
    const form = document.forms[0], filter = (name, value) => {
      form.elements[name].value = value;
      form.dispatchEvent(new Event("input"));
      return [texts(".row:not([hidden]) b"), all("details:not([hidden])").length];
    };
    all(".row i")[3].click();
    return {title: document.title, marks: all(".row i").map(one => one.className), names: texts(".row b"),
            lanes: texts("details .lanes td"), source: texts(".source").join(), commands: texts("details .commands pre"),
            lefts: all(".row i, .head span").map(one => Math.round(one.getBoundingClientRect().x + one.offsetWidth / 2)),
            foreign: all("img, [src], [href]").length, cell: texts("#cell")[0],
            byStatus: filter("status", "diverged"), byText: filter("text", "ENDING -O2")};'
  holds '.title == "wrongcode: FAILED: 1 finding fails the run" and .foreign == 0 and (.lefts | unique | length) == 1' seen.json
  holds '.marks == ["diverged", "known", "match", "build-error chosen", "skipped"] and (.cell | contains("error: unknown type"))' seen.json
  holds ".names[0] == $(jq '.cells[0].kernel' report.json) and .commands[0] == $(jq '.cells[0].commands | join("\n")' report.json)" seen.json
  holds '.lanes[1] == "plain" and (.lanes[2] | startswith("::error::x </script>")) and (.source | contains("</script><script>"))' seen.json
  holds '(.byStatus | (.[0] | length) == 2 and .[1] == 2) and .byText == [["ending.c"], 1]' seen.json
  echo >>"$hostile_name"
  exits 0 report report.json --format html
  says 'has changed since'
}

test_what_is_no_report_is_refused() {
  program k.c 'return OPT;'
  one 1 k.c
  exits 2 report report.json --format junit -o report.json
  says 'would overwrite'
  exits 2 report report.json --format junit -o k.c
  exits 2 report report.json --format htlm
  says "did you mean 'html'"
  jq '.references = []' report.json >damaged.json
  exits 2 report damaged.json --format html
  says 'its references lack the entry'
  jq 'del(.baseline, .cells[].baselined, .references[].baselined, .findings[].baselined, .findings[].new)' report.json >older.json
  exits 1 merge older.json --json again.json
  diff report.json again.json
}
