// The manual's links name files. In the reference a page is a module, and other files are not there.
for (const link of document.querySelectorAll(".docblock a[href]")) {
    const target = link.getAttribute("href") ?? "";
    const page = /^([a-z-]+)\.md(#.*)?$/.exec(target);
    if (page) {
        link.setAttribute("href", `../${page[1].replaceAll("-", "_")}/index.html${page[2] ?? ""}`);
    } else if (!/^#|:\/\/|\.html(#|$)/.test(target)) {
        link.replaceWith(...link.childNodes);
    }
}
for (const image of document.querySelectorAll(".docblock img")) {
    image.replaceWith(`(Picture: ${image.getAttribute("alt")}.)`);
}
