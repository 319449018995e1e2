"""The benchmark's site, read by Scrapy with hand-written selectors. Usage: python3 spider.py URL ROWS.jsonl"""
import sys

import scrapy
from scrapy.crawler import CrawlerProcess


class Tenders(scrapy.Spider):
    name = "tenders"
    start_urls = [sys.argv[1]]

    def parse(self, response):
        for card in response.css("li.result"):
            facts = dict(zip(card.css("dt::text").getall(), card.css("dd::text").getall()))
            yield {
                "title": card.css("h3 a::text").get(),
                "summary": card.css("p.summary::text").get(),
                "reference": facts.get("Reference"),
                "buyer": facts.get("Buyer"),
                "published": facts.get("Published"),
                "value": facts.get("Value"),
                "deadline": facts.get("Deadline"),
                "topic": card.css("span.topic::text").getall(),
                "url": response.urljoin(card.css("h3 a::attr(href)").get()),
            }
        for row in response.xpath("//tr[td]"):
            reference, title, buyer, published, value = row.xpath("td")
            yield {
                "reference": reference.xpath("text()").get(),
                "title": title.xpath("a/text()").get(),
                "buyer": buyer.xpath("text()").get(),
                "published": published.xpath("text()").get(),
                "value": value.xpath("text()").get("").strip() or None,
                "url": response.urljoin(title.xpath("a/@href").get()),
            }
        following = response.css("a[rel=next]::attr(href)").get()
        if following:
            yield response.follow(following)


process = CrawlerProcess(
    {
        "LOG_LEVEL": "ERROR",
        "TELNETCONSOLE_ENABLED": False,
        "REQUEST_FINGERPRINTER_IMPLEMENTATION": "2.7",
        "FEEDS": {sys.argv[2]: {"format": "jsonlines", "encoding": "utf8"}},
    }
)
process.crawl(Tenders)
process.start()
