"""Drive the marking page as a lecturer would.

with MarkCommand(course) as server:
    page = MarkingPage(new_page(), server)
    page.open("2-order-of-results", "s1").tick(1, 3).comment("Good.").finish()
"""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


class MarkingPage:
    def __init__(self, page, server):
        self.page, self.server = page, server
        page.goto(server.address)
        self.ready()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def ready(self):
        expect(self["#reading"]).to_have_attribute("aria-busy", "false")
        return self

    def saved(self):
        expect(self["#saving"]).to_have_text("All saved")
        return self

    @property
    def place(self):
        """The exercise and the student on the screen."""
        self.ready()
        return self["#exercise"].input_value(), self["#student"].inner_text().split()[0]

    def open(self, exercise, student):
        self["#exercise"].select_option(exercise)
        self["#search"].fill(student)
        self["#students"].select_option(student)
        self["#search"].fill("")
        self["#student"].click()
        return self.ready()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.ready()
        return self

    def tick(self, *items):
        for item in items:
            self["#rubric button"].nth(item - 1).click()
        return self

    def mark(self, points):
        self["#mark"].fill(str(points))
        self["#student"].click()
        return self

    def comment(self, text):
        self["#comment"].fill(text)
        self["#student"].click()
        return self

    def finish(self):
        """What the command printed as it ended."""
        self["#finish"].click()
        expect(self["#outcome"]).to_contain_text("You can close this tab.")
        return self.server.last_words()
