"""Sets of labels to start a project with. The window gives them in the user's language."""

from collections.abc import Mapping
from typing import NamedTuple

from kinner.core.messages import Message


class Template(NamedTuple):
    title: Message
    labels: Mapping[Message, Message]  # name: guideline


TEMPLATES = {
    "news": Template(
        Message("General news"),
        {
            Message("Person"): Message(
                "A person's name, without titles.\nYes: Maria Chen\nNo: the minister, Dr"
            ),
            Message("Organisation"): Message(
                "The full name of a company, agency, school or team, with any place in it.\n"
                "Yes: Bank of China\nNo: the company"
            ),
            Message("Location"): Message(
                "A named country, region, city or natural feature.\n"
                "Yes: Hangzhou, the Yangtze\nNo: downtown"
            ),
            Message("Time"): Message(
                "A date, a time of day or a period.\nYes: 3 May 2024, last quarter\nNo: recently"
            ),
        },
    ),
    "reviews": Template(
        Message("Product reviews"),
        {
            Message("Attribute"): Message(
                "The part or quality of the product that is judged.\n"
                "Yes: battery, price, delivery\nNo: it, this thing"
            ),
            Message("Opinion"): Message(
                "The judgement, with its negation but without words of degree.\n"
                "Yes: sharp, not durable\nNo: very sharp (mark only sharp)"
            ),
            Message("Degree"): Message(
                "A word that strengthens or weakens an opinion.\nYes: very, a little, too\nNo: not"
            ),
        },
    ),
    "medical": Template(
        Message("Medical records"),
        {
            Message("Disease"): Message(
                "A disease or diagnosis, also when it is ruled out.\n"
                "Yes: type 2 diabetes, gastric ulcer\nNo: fever (a symptom)"
            ),
            Message("Symptom"): Message(
                "What the patient feels or the doctor observes, without the negation.\n"
                "Yes: nausea, fever\nNo: no fever (mark only fever)"
            ),
            Message("Body part"): Message(
                "An organ or a part of the body, with its side.\n"
                "Yes: left lung, abdomen\nNo: the lung in lung cancer"
            ),
            Message("Examination"): Message(
                "A laboratory test or imaging, without its result.\n"
                "Yes: chest CT, blood count\nNo: 120/80 mmHg"
            ),
            Message("Drug"): Message(
                "A medicine's name, without the dose.\nYes: amoxicillin, insulin\nNo: 500 mg"
            ),
            Message("Procedure"): Message(
                "An operation or another treatment that is not a drug.\n"
                "Yes: appendectomy, dialysis\nNo: admitted to hospital"
            ),
        },
    ),
    "scenic": Template(
        Message("Scenic spots"),
        {
            Message("Scenic spot"): Message(
                "The name of a sight, or of a named place within one.\n"
                "Yes: the Summer Palace, Kunming Lake\nNo: the park"
            ),
            Message("Region"): Message(
                "A province, city or district that is not part of a sight's name.\n"
                "Yes: Yunnan, Haidian\nNo: the Beijing in Beijing Zoo"
            ),
        },
    ),
}
