use crate::lastmove;

#[test]
fn completions_and_the_manual_page_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            lastmove(&format!("completions {shell}")).stdout.contains("memory-limit"),
            "{shell}"
        );
    }
    let page = lastmove("man").stdout;
    assert!(page.contains(".SH \"LASTMOVE CARDS\"") && page.contains(r"\-\-stack"), "{page}");
}
