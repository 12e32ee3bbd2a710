//! `render --storyboard`

use super::{png, render, tool};
use crate::support::Desk;

#[test]
fn a_storyboard_fills_its_paper_in_greys() {
    let desk = Desk::new();
    // At 192 pixels to the inch.
    for (paper, size) in [("", (1587, 2245)), ("--paper letter", (1632, 2112))] {
        desk.ok(&render(&format!("--storyboard {paper} -o s.png")));
        let page = png(&desk, "s.png");
        assert_eq!(page.dimensions(), size);
        assert!(page.pixels().all(|pixel| pixel.0 == [pixel.0[0]; 3]));
    }
}

#[test]
fn a_storyboard_has_a_frame_for_each_route_that_fits() {
    let desk = Desk::new();
    // Beside the start, the dead end, the restore and the end; 6 queens have 4 solutions, and 8 have 92.
    for (options, frames) in
        [("", 5), ("--puzzle queens --size 6", 8), ("--puzzle queens --size 8", 9)]
    {
        let said = desk.run(&render(&format!("--storyboard {options}"))).stderr;
        assert!(said.contains(&format!("storyboard.pdf: {frames} frames on one page")), "{said}");
    }
}

#[test]
#[ignore = "needs Poppler's pdfinfo and pdftotext"]
fn a_storyboard_is_one_tagged_page_of_numbered_frames() {
    let desk = Desk::new();
    desk.ok(&render("--storyboard -o s.pdf"));
    let info = tool(&desk, "pdfinfo", &["s.pdf"]).replace(' ', "");
    assert!(["Pages:1\n", "(A4)", "Tagged:yes"].iter().all(|fact| info.contains(fact)), "{info}");
    let words = tool(&desk, "pdftotext", &["-raw", "s.pdf", "-"]);
    let headings = [
        "1. Problem",
        "2. Dead end step 27",
        "3. Restore step 28",
        "4. Found step 89",
        "5. Result",
    ];
    let places =
        headings.map(|heading| words.find(heading).unwrap_or_else(|| panic!("{heading}: {words}")));
    assert!(places.is_sorted());

    desk.ok(&render("--storyboard --puzzle queens --size 8 -o s.pdf"));
    assert!(tool(&desk, "pdftotext", &["s.pdf", "-"]).contains("the first 5 of 92 solutions"));
}
