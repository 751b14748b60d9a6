"""Scroll through a lesson as a reader does, and list what is not in view when it should be."""

SIZES = {"width": 390, "height": 664}, {"width": 1280, "height": 800}
WALK = """async () => {
    const faults = [], isPhone = innerWidth < 600;
    const frames = async (count) => { while (count--) await new Promise(requestAnimationFrame) };
    const picture = () => document.querySelector(".on-stage .sas-picture");
    const isInView = (element) => {
        const {left, top, right, bottom} = element.getBoundingClientRect();
        const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        const isWhole = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        return isWhole && (element.closest(".sas-stage") ?? element).contains(onTop);
    };
    scrollTo(0, 0);
    await frames(3);
    const question = document.querySelector("h1 + p strong");
    if (!picture() || !isInView(picture()) || question.getBoundingClientRect().bottom > innerHeight)
        faults.push("The first screen lacks the question or a figure");

    const predictions = document.querySelector("main").textContent.split("Predict:").length - 1;
    if (document.querySelectorAll("[data-prediction]").length !== predictions)
        faults.push("A prediction cannot be chosen");

    const names = new Set([...document.querySelectorAll(".presets button")].map((it) => it.textContent));
    for (const word of document.querySelectorAll(".prose em"))
        if (names.has(word.textContent) && !word.closest("summary, [data-prediction]"))
            faults.push(`${word.textContent} is no button`);

    for (const phrase of document.querySelectorAll(".phrase")) {
        if (phrase.closest("details")) continue;
        // Twice, since an editor has only an estimate of its height until it has been near the screen.
        for (let turn = 0; turn < 2; turn++) {
            phrase.scrollIntoView({block: "center"});
            await frames(3);
        }
        const name = phrase.textContent, figure = picture()?.closest(".sas-explorer");
        const rows = figure?.querySelectorAll(".controls, .presets, .sas-toolbar") ?? [];
        const words = [...rows].map((it) => it.textContent);
        if (!words.join().includes(name)) faults.push(`${name}: its figure is not on the stage`);
        else if (!isInView(picture()) || !isInView(phrase)) faults.push(`${name}: it is not in view`);
    }
    for (const canvas of document.querySelectorAll(".sas-picture")) {
        const {textContent: caption} = canvas.closest(".sas-figure").querySelector(".sas-caption");
        if (isPhone && canvas.offsetHeight > innerHeight / 2) faults.push(`Too tall: ${caption}`);
        if (!isPhone && canvas.offsetWidth < 620) faults.push(`Its panels are stacked: ${caption}`);
    }
    for (const code of document.querySelectorAll(".cm-scroller, .prose pre"))
        if (code.scrollWidth > code.clientWidth + 1) faults.push(`Cut off: ${code.textContent.slice(0, 40)}`);
    return faults;
}"""
LAID_OUT = """() => [...document.querySelectorAll(".sas-picture")].every((canvas) => {
    const room = document.querySelector(".stage").clientWidth;
    return canvas.offsetWidth === room && Number(canvas.dataset.width) === room;
})"""


def stage_faults(tab, size):
    tab.page.set_viewport_size(size)
    tab.page.wait_for_function(LAID_OUT)
    return tab.page.evaluate(WALK)
